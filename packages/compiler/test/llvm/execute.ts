export { load } from "/tmp/reader/interp.ts";
