declare module "*?inline-worker" {
  const source: string;
  export default source;
}

declare module "*?inline-folder" {
  const files: Readonly<Record<string, string>>;
  export default files;
}
