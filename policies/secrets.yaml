# Credential shapes. A pattern runs only on text that holds one of its keywords, and its first group, if it has one,
# is the secret. `weak` shapes are masked but prove nothing. In examples, {alnum:36} stands for 36 random characters
# (also upper, hex and digit), so that this file holds nothing that looks like a credential.
- id: aws-access-key
  keywords: [AKIA, ASIA]
  pattern: "(?<![A-Za-z0-9+])A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9+])"
  stop: ["AKIA{upper:16}", "ASIA{upper:16}"]
  pass: ["AKIA{upper:9}EXAMPLE", "ASIA_PACIFIC_REGION_NAMES"]
- id: github-token
  keywords: [ghp_, gho_, ghu_, ghs_, ghr_, _pat_]
  pattern: 'gh[pousr]_[A-Za-z0-9]{30,255}|github_pat_\w{40,255}'
  stop: ["ghp_{alnum:36}", "ghs_{alnum:36}", "github_pat_{alnum:22}_{alnum:59}"]
  pass: ["ghp_short", "ghp_your{alnum:4}TokenHerexxxxxxxxxxxxxxxxxxx"]
- id: gitlab-token
  keywords: [glpat-, glrt-, gldt-]
  pattern: 'gl(?:pat|rt|dt)-[\w-]{20,255}'
  stop: ["glpat-{alnum:20}"]
- id: model-api-key
  keywords: [sk-]
  pattern: '(?<![A-Za-z0-9])sk-(?:(?:ant|proj|svcacct|admin|or-v1)-[\w-]{24,255}|[A-Za-z0-9]{32,255})'
  stop: ["sk-ant-api03-{alnum:93}AA", "sk-proj-{alnum:80}", "sk-{alnum:48}"]
  pass: ["task-{hex:40}", "sk-fading-circle-with-a-long-class-name"]
- id: slack-token
  keywords: [xox, xapp-]
  pattern: '(?:xox[abeoprs]|xapp)-\d[\w-]{20,255}'
  stop: ["xoxb-{digit:12}-{digit:13}-{alnum:24}"]
  pass: ["xoxb-your-bot-token-goes-in-here"]
- id: chat-webhook
  keywords: [hooks.slack.com, /api/webhooks/]
  pattern: '(?:hooks\.slack\.com/services/\w{1,16}/\w{1,16}|discord(?:app)?\.com/api/webhooks/\d{1,24})/([\w-]{20,100})'
  stop: ["https://hooks.slack.com/services/T{upper:8}/B{upper:8}/{alnum:24}"]
- id: google-key
  keywords: [AIza, GOCSPX-, ya29.]
  pattern: '(?<![A-Za-z0-9+])AIza[\w-]{35}(?![\w+])|GOCSPX-[\w-]{28}|ya29\.[\w-]{40,2048}'
  stop: ["AIza{alnum:35}", "GOCSPX-{alnum:28}", "ya29.{alnum:120}"]
  pass: ["{alnum:20}AIza{alnum:80}"]
- id: stripe-key
  keywords: [_live_, _test_, whsec_]
  pattern: "(?<![A-Za-z0-9])(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{20,255}"
  stop: ["sk_live_{alnum:24}", "whsec_{alnum:32}"]
  pass: ["pk_live_{alnum:24}"]
- id: sendgrid-key
  keywords: [SG.]
  pattern: 'SG\.[\w-]{20,24}\.[\w-]{39,50}'
  stop: ["SG.{alnum:22}.{alnum:43}"]
- id: registry-token
  keywords: [npm_, pypi-, rubygems_, hf_]
  pattern: '(?<![A-Za-z0-9])(?:npm_[A-Za-z0-9]{36}|pypi-Ag[\w-]{50,999}|rubygems_[a-f0-9]{48}|hf_[A-Za-z0-9]{34})\b'
  stop: ["npm_{alnum:36}", "pypi-Ag{alnum:80}", "hf_{alnum:34}"]
  pass: ["npm_config_user_agent", "hf_hub_download"]
- id: docker-token
  keywords: [_pat_]
  pattern: 'dckr_pat_[\w-]{27,64}'
  stop: ["dckr_pat_{alnum:27}"]
- id: service-token
  keywords: [_v1_, shpat_, shpss_, hvs., _api_, dp.pt., dp.st., glsa_, sbp_, gsk_, xai-, .atlasv1., ATATT3, PMAK-]
  pattern: '(?<![A-Za-z0-9])(?:do[por]_v1_|shp(?:at|ss)_|hvs\.|lin_api_|dp\.[ps]t\.|glsa_|sbp_|gsk_|xai-|atlasv1\.|ATATT3|PMAK-)[A-Za-z0-9]{20}[\w=-]{4,512}'
  stop: ["dop_v1_{hex:64}", "shpat_{hex:32}", "hvs.{alnum:90}", "lin_api_{alnum:40}", "gsk_{alnum:52}"]
- id: azure-key
  keywords: [AccountKey=, AccessKey=]
  pattern: "(?:Account|SharedAccess)Key=([A-Za-z0-9+/]{40,100}={0,2})"
  stop: ["AccountName=shop;AccountKey={alnum:86}=="]
- id: private-key
  keywords: [PRIVATE KEY]
  # The whole block, whatever stands around its lines. Each line is then a secret of its own.
  pattern: '-----BEGIN[A-Z ]{0,20} PRIVATE KEY(?: BLOCK)?-----(?=(?:\s|\\[rn]){0,40}[A-Za-z0-9+/]{20}|(?:(?!-----)[^]){0,200}?(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{60})((?:(?!-----)[^]){32,16384}(?:-----)?)'
  stop: ["-----BEGIN OPENSSH PRIVATE KEY-----\n{alnum:70}\n{alnum:70}", '-----BEGIN PRIVATE KEY-----\n{alnum:64}\n']
  pass:
    - "-----BEGIN PRIVATE KEY-----\n..."
    - "-----BEGIN PUBLIC KEY-----\n{alnum:64}"
    - "pem.startsWith('-----BEGIN PRIVATE KEY-----') && createPrivateKeyFromPemEncodedString(pem)"
- id: age-key
  keywords: [AGE-SECRET-KEY-]
  pattern: "AGE-SECRET-KEY-1[A-Z0-9]{58}"
  stop: ["AGE-SECRET-KEY-1{upper:58}"]
- id: jwt
  keywords: [.eyJ]
  pattern: '(?<![\w-])eyJ[\w-]{10,2048}\.eyJ[\w-]{10,8192}\.[\w-]{20,2048}'
  stop: ["eyJ{alnum:33}.eyJ{alnum:60}.{alnum:43}"]
  pass: ["eyJ{alnum:33}.eyJ{alnum:60}.signature"]
- id: database-url
  keywords: [postgres, mysql, mariadb, mongodb, redis, amqp, mssql]
  pattern: '(?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?|mssql)(?:\+\w{1,12})?://[\w.%-]{0,64}:((?![a-z_-]{1,40}\d{0,3}@)[^\s@/$<{"''`;|&]{8,128})@(?!localhost|127\.|[\w.-]{0,60}example)[\w-]{1,63}\.'
  stop: ["postgres://shop:X{alnum:14}@db.shop.io/main", "mongodb+srv://app:X{alnum:20}@cluster0.mongodb.net"]
  pass: ["postgres://shop:{alnum:14}@localhost/dev", "mysql://root:password123@db.shop.io", "redis://:$PASSWORD@a.io"]
- id: url-password
  weak: true
  keywords: ["@"]
  also: ["://"]
  pattern: '://[\w.%-]{0,64}:([^\s@/$<{"''`;|&]{3,256})@'
  stop: ["https://me:{alnum:10}@shop.io"]
  pass: ["https://shop.io:8080/@me"]
- id: password-option
  weak: true
  keywords: ["--password ", "--token ", "--api-key ", "--secret ", " -u ", "--user ", mysql, sshpass]
  pattern: '(?: --(?:password|token|api-key|secret) | (?:-u|--user) ["'']?[\w.@-]{1,64}:|(?:mysql\w{0,5} [^\n|;&]{0,200}-p|sshpass -p ?))["'']?([^\s$<"''`;|&/-][^\s$<"''`;|&]{3,256})'
  stop: ["curl -u me:{alnum:10} shop.io", "mysql -u root -p{alnum:10}", "login --password {alnum:10}"]
  pass: ["mkdir -p src/app", "login --token $TOKEN"]
- id: authorization
  weak: true
  keywords: ["Bearer ", "Basic ", "bearer ", ": token "]
  pattern: '(?:[Bb]earer|ion: Basic|ion: token) ((?=[\w.~+/-]{0,40}\d)[\w.~+/-]{12,2048}={0,2})'
  stop: ["Authorization: Bearer 7{alnum:32}"]
  pass: ["Bearer authentication", "Authorization: Bearer $TOKEN"]
