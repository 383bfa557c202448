/** The reader's choices. They live in the address, so that a reload or a bookmark keeps them. */
export interface View {
  choices: URLSearchParams;
  /** Null takes the choice back. */
  choose: (key: string, value: string | null) => void;
  /** Only notes in the address what is on the screen already. */
  note: (key: string, value: string | null) => void;
  /** Takes back every choice whose key passes. */
  clear: (test: (key: string) => boolean) => void;
}

/** `arrive` is called when the reader has changed the address itself. */
export function viewOf(redraw: () => void, arrive: () => void): View {
  const read = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));
  // Always last, since a sandboxed viewer may refuse it.
  const write = (): void => history.replaceState(null, '', `#${view.choices}`);
  const set = (key: string, value: string | null): void =>
    value === null ? view.choices.delete(key) : view.choices.set(key, value);
  const view: View = {
    choices: read(),
    choose(key, value): void {
      set(key, value);
      // A line that was unfolded is not so after a redraw.
      set('chart', null);
      redraw();
      write();
    },
    note(key, value): void {
      set(key, value);
      write();
    },
    clear(test): void {
      for (const key of [...view.choices.keys()].filter(test)) set(key, null);
      view.choose('chart', null);
    },
  };
  addEventListener('hashchange', () => {
    view.choices = read();
    arrive();
  });
  return view;
}
