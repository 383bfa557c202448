/** The reader's choices. They live in the address, so that a reload or a bookmark keeps them. */
export interface View {
  choices: URLSearchParams;
  /** Null takes the choice back. */
  choose: (key: string, value: string | null) => void;
  clear: () => void;
}

export function viewOf(redraw: () => void): View {
  const read = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));
  function commit(): void {
    redraw();
    // Last, since a sandboxed viewer may refuse it.
    history.replaceState(null, '', `#${view.choices}`);
  }
  const view: View = {
    choices: read(),
    choose(key, value): void {
      if (value === null) view.choices.delete(key);
      else view.choices.set(key, value);
      commit();
    },
    clear(): void {
      view.choices = new URLSearchParams();
      commit();
    },
  };
  addEventListener('hashchange', () => {
    view.choices = read();
    redraw();
  });
  return view;
}
