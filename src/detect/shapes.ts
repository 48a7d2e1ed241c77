/** An entry of a table in `policies/`. Cheap keywords decide whether its pattern is even compiled. */
export interface Shape {
  id: string;
  keywords: readonly string[];
  /** One of these must be there as well. */
  also?: readonly string[];
  pattern: string;
}

export interface Span {
  start: number;
  end: number;
}

const compiled = new Map<Shape, RegExp>();

/** Each match, or its first group if the pattern has one. A space in a pattern stands for `space`. */
export function* matchShapes<S extends Shape>(shapes: readonly S[], text: string, space = " "): Generator<[S, Span]> {
  const isInText = (keyword: string) => text.includes(keyword);
  for (const shape of shapes) {
    if (!shape.keywords.some(isInText) || shape.also?.some(isInText) === false) continue;
    if (!compiled.has(shape)) compiled.set(shape, new RegExp(shape.pattern.replaceAll(" ", space), "gd"));
    for (const { indices } of text.matchAll(compiled.get(shape)!)) {
      const [start, end] = indices![1] ?? indices![0]!;
      yield [shape, { start, end }];
    }
  }
}
