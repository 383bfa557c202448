const BLOCK = 1024;

/** Spans of time, each with an id, in 16 bytes. A trace has millions. */
export class Spans {
  private readonly blocks: { starts: Float64Array; durations: Float32Array; ids: Int32Array }[] = [];
  private sorted = true;
  length = 0;
  /** The earliest and the latest start. */
  first = Number.POSITIVE_INFINITY;
  last = Number.NEGATIVE_INFINITY;

  add(id: number, start: number, us: number): void {
    const at = this.length % BLOCK;
    const block = this.blocks[Math.floor(this.length / BLOCK)] ?? {
      starts: new Float64Array(BLOCK),
      durations: new Float32Array(BLOCK),
      ids: new Int32Array(BLOCK),
    };
    if (at === 0) this.blocks.push(block);
    this.sorted &&= start > this.last || (start === this.last && us <= this.us(this.length - 1));
    block.starts[at] = start;
    block.durations[at] = us;
    block.ids[at] = id;
    this.first = Math.min(this.first, start);
    this.last = Math.max(this.last, start);
    this.length++;
  }

  /** Infinite past the end. */
  start(span: number): number {
    return span < this.length ? (this.blocks[Math.floor(span / BLOCK)]?.starts[span % BLOCK] ?? 0) : Infinity;
  }

  us(span: number): number {
    return this.blocks[Math.floor(span / BLOCK)]?.durations[span % BLOCK] ?? 0;
  }

  id(span: number): number {
    return this.blocks[Math.floor(span / BLOCK)]?.ids[span % BLOCK] ?? 0;
  }

  /** By start, and a parent before its children. PyTorch writes the spans of one category so. */
  inOrder(): Spans {
    if (this.sorted) return this;
    const copy = new Spans();
    const order = Uint32Array.from({ length: this.length }, (_, span) => span);
    order.sort((a, b) => this.start(a) - this.start(b) || this.us(b) - this.us(a));
    for (const span of order) copy.add(this.id(span), this.start(span), this.us(span));
    return copy;
  }
}

/** Visits the spans of several lists in that order. */
export function inOrder(lists: Spans[], visit: (id: number, start: number, us: number) => void): void {
  const cursors = lists.map((list) => ({ list: list.inOrder(), at: 0 }));
  for (;;) {
    const next = cursors.reduce((a, b) =>
      (b.list.start(b.at) - a.list.start(a.at) || a.list.us(a.at) - b.list.us(b.at)) < 0 ? b : a,
    );
    const { list, at } = next;
    if (at >= list.length) return;
    visit(list.id(at), list.start(at), list.us(at));
    next.at++;
  }
}
