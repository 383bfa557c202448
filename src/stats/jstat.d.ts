declare module 'jstat' {
  const jStat: {
    studentt: { inv(probability: number, degrees: number): number };
    combination(from: number, chosen: number): number;
    combinationln(from: number, chosen: number): number;
  };
  export default jStat;
}
