/** The reader's choices. They live in the address, so that a reload or a bookmark keeps them. */
export interface View {
  choices: URLSearchParams;
  /** Null takes the choice back. */
  choose: (key: string, value: string | null) => void;
  /** Only notes in the address what is on the screen already. */
  note: (key: string, value: string | null) => void;
  /** Notes a chart that covers the page, as an entry of the browser's history, so that Back closes it. */
  openChart: (key: string, step: string | null) => void;
  closeChart: () => void;
  /** Takes back every choice whose key passes. */
  clear: (test: (key: string) => boolean) => void;
}

/** `arrive` is called when the address has changed, and told whether more than the open chart has. */
export function viewOf(redraw: () => void, arrive: (redraw: boolean) => void): View {
  const read = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));
  // Always last, since a sandboxed viewer may refuse it.
  const write = (): void => history.replaceState(history.state, '', `#${view.choices}`);
  const set = (key: string, value: string | null): void =>
    value === null ? view.choices.delete(key) : view.choices.set(key, value);
  const view: View = {
    choices: read(),
    choose(key, value): void {
      set(key, value);
      // A line that was unfolded is not so after a redraw.
      for (const key of ['unfolded', 'chart', 'step']) set(key, null);
      redraw();
      write();
    },
    note(key, value): void {
      set(key, value);
      write();
    },
    openChart(key, step): void {
      set('chart', key);
      set('step', step);
      history.pushState('chart', '', `#${view.choices}`);
    },
    closeChart(): void {
      set('chart', null);
      set('step', null);
      if (history.state === 'chart') history.back();
      else write();
    },
    clear(test): void {
      for (const key of [...view.choices.keys()].filter(test)) set(key, null);
      view.choose('chart', null);
    },
  };
  const belowChart = (): string => String([...view.choices].filter(([key]) => key !== 'chart' && key !== 'step'));
  addEventListener('hashchange', () => {
    const before = belowChart();
    view.choices = read();
    arrive(belowChart() !== before);
  });
  return view;
}
