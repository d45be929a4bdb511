export { SimDevice } from "./device.ts";
