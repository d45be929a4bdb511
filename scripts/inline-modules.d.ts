declare module "*?inline-worker" {
  const source: string;
  export default source;
}

declare module "*?inline-hash" {
  const hash: string;
  export default hash;
}

declare module "*?inline-folder" {
  const files: Readonly<Record<string, string>>;
  export default files;
}
