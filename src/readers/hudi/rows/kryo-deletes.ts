import { InputError } from "../../../core/errors.js";
import type { ListedDelete } from "./delete-blocks.js";

export function readKryoDeletes(_bytes: Buffer): ListedDelete[] {
  throw new InputError("it has a delete block in the Kryo format of Hudi 0.13 and older");
}
