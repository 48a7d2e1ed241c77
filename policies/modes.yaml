light:
  bulkFiles: 100
  scoreThreshold: null
  preferences: { confidentiality: 0.2, reversibility: 0.2, interruption_tolerance: 0.1, blast_radius: 0.2 }
balanced:
  bulkFiles: 25
  scoreThreshold: 0.7
  preferences: { confidentiality: 0.5, reversibility: 0.5, interruption_tolerance: 0.5, blast_radius: 0.5 }
strict:
  bulkFiles: 10
  scoreThreshold: 0.5
  preferences: { confidentiality: 0.7, reversibility: 0.7, interruption_tolerance: 0.7, blast_radius: 0.7 }
paranoid:
  bulkFiles: 3
  scoreThreshold: 0.3
  preferences: { confidentiality: 0.9, reversibility: 0.9, interruption_tolerance: 0.9, blast_radius: 0.9 }
