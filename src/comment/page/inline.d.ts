/** The build turns such an import into the text of that file, bundled for a browser. */
declare module 'inline:*' {
  const text: string;
  export default text;
}
