import type { Engine } from "../../web/engine/index.ts";
import { ms, printHead, printRow, race, ratio } from "./measure.ts";
import { checkWithLanguageService, checkWithStatelint } from "./peers.ts";
import { chain, countFor, faulty, jsonata, loops, nested, sdkChain, sizes, textsOf, wideChoice } from "./shapes.ts";

const shapes = { chain, "aws-sdk": sdkChain, "wide Choice": wideChoice, nested, loops, faulty, JSONata: jsonata };

export async function benchCheck(engine: Engine): Promise<void> {
  printHead("check (ms)", "Shape", "Size", "flowquota", "Language service", "Lead", "statelint", "Lead");
  for (const [name, shape] of Object.entries(shapes)) {
    for (const [size, bytes] of Object.entries(sizes)) {
      const text = textsOf(shape(countFor(shape, bytes)));
      const [own, service, lint] = await race(
        (run) => engine.check({ text: text(run) }),
        (run) => checkWithLanguageService(text(run)),
        (run) => checkWithStatelint(text(run)),
      );
      const small = bytes === sizes["2 KB"];
      // Neither peer parses JSONata, and statelint refuses such a definition unread.
      const goal = shape === jsonata ? 0 : small ? 5 : 10;
      const lintCells = shape === jsonata ? ["–", "–"] : [ms(lint), ratio(lint, own, small ? 0 : 1)];
      printRow(name, size, ms(own), ms(service), ratio(service, own, goal), ...lintCells);
    }
  }
}
