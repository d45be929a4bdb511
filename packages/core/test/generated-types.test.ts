import { expect, test } from "vitest";
import { typeDeclarations } from "../src/api/type-declarations.ts";

test("the generated types follow the API table", async () => {
  await expect(typeDeclarations()).toMatchFileSnapshot("../src/api/types.generated.ts");
});
