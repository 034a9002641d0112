import { expect, test } from "vitest";
import { tileName } from "./board";

test.each([
  ["Swimming Pool", "Swim-ming Pool"],
  ["Grandma's House", "Grand-ma's House"],
  ["Lindenstraße", "Linden-straße"],
  ["Weather Hill", "Wea-ther Hill"],
  ["Mill Lane", "Mill Lane"],
])("a town's %s can break as %s", (name, broken) => {
  const town = { name: "Ours", currency: "EUR", spaces: { 39: name } };
  expect(tileName(39, town).replaceAll("\u00ad", "-")).toBe(broken);
});
