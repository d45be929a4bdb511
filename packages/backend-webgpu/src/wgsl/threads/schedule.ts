/**
 * Runs a kernel that has been cut into regions. Each thread has a place: the region that it runs next. The
 * barriers stand between the regions, where every invocation reaches them, whatever its threads have done.
 */
import { forEachStatement, type Region, type RegionCode, stronglyConnected } from "@hipts/kernel-ir";
import { REPORT } from "../../kernel-abi.ts";
import type { FunctionContext } from "../function.ts";
import { type RegionFrame, slotOf, writeRegions } from "../regions.ts";
import type { Shader } from "../shader.ts";
import { forEachThread, type ThreadPlan, threadVariable } from "./plan.ts";
import { lanesWhere, laneValues, readLane } from "./wavefronts.ts";

export class Schedule {
  private readonly shader: Shader;
  private readonly frame: RegionFrame;
  private readonly functions: readonly string[];
  private readonly place: string;
  private readonly finished: string;

  constructor(
    private readonly code: RegionCode,
    private readonly plan: ThreadPlan,
    context: Omit<FunctionContext, "types">,
    private readonly barrier: string,
  ) {
    this.shader = context.shader;
    const variable = (name: string, type?: string): string => threadVariable(this.shader, plan, name, type);
    this.place = variable("place");
    this.finished = `${code.regions.length}u`;
    this.frame = { name: "kernel", first: 0, next: this.place, variable };
    this.functions = writeRegions(code, this.frame, context);
  }

  write(): string {
    const { regions } = this.code;
    const successors = regions.map((region) => this.successorsOf(region));
    const stages = stronglyConnected([0], (region) => successors[region]).toReversed();
    // Otherwise there are barriers in both arms of a branch, which threads may want to pass side by side.
    const isChain = stages
      .slice(1)
      .every(({ members }, before) =>
        stages[before].members.some((region) => successors[region].some((next) => members.includes(next))),
      );
    if (!isChain || this.has("poll") || this.has("warp")) return this.writeLaps();
    return stages
      .map(({ members, isCycle }, index) => {
        const inOrder = members.toSorted((a, b) => a - b);
        return isCycle
          ? this.writeCycle(inOrder)
          : `${index > 0 ? this.barrier : ""}\n${this.run(inOrder[0])}`;
      })
      .join("\n");
  }

  private has(kind: Region["kind"]): boolean {
    return this.code.regions.some((region) => region.kind === kind);
  }

  private successorsOf({ body }: Region): number[] {
    const labels = new Set<number>();
    forEachStatement(body, (statement) => {
      if (statement.op === "branch") labels.add(statement.label);
    });
    return this.code.regions.flatMap(({ label }, region) => (labels.has(label) ? [region] : []));
  }

  private each(code: string): string {
    return forEachThread(this.shader, this.plan, code);
  }

  private enter(region: number): string {
    return `${this.place} = ${this.finished};\n${this.functions[region]}();`;
  }

  private run(region: number): string {
    return this.each(`if (clean && ${this.place} == ${region}u) {\n${this.enter(region)}\n}`);
  }

  /**
   * A thread that needs a lap stamps a word with its number, so the word is never cleared. What was left in it
   * can only add a lap in which nobody runs. Reading it is a barrier too.
   */
  private laps(stamp: string, body: string): string {
    this.shader.sharedArray("needed", 2);
    return `for (var lap = 1u; ; lap++) {
      ${this.each(stamp)}
      ${this.barrier.replace("workgroupBarrier();", "")}
      let stamps = workgroupUniformLoad(&needed);
      if (stamps[0] != lap) { break; }
      ${body}
    }`;
  }

  private writeCycle(members: readonly number[]): string {
    const isInside = members.map((region) => `${this.place} == ${region}u`).join(" || ");
    const body = members.map((region) => this.run(region)).join(`\n${this.barrier}\n`);
    return this.laps(`if (clean && (${isInside})) { needed[0] = lap; }`, body);
  }

  /** In each lap, every thread that may go on runs one region. Those at a barrier wait until all are. */
  private writeLaps(): string {
    const { shader, plan, place, finished } = this;
    const publish = (): string => `${this.lanePlaces()}[thread] = at;
      ${laneValues(shader, plan)}[thread] = ${threadVariable(shader, plan, "lane_offered")};`;
    const stamp = `let at = select(${finished}, ${place}, clean);
      ${this.has("warp") ? publish() : ""}
      if (at != ${finished}) {
        needed[0] = lap;
        if (!${this.isAt("barrier", "at")}) { needed[1] = lap; }
      }`;
    const cases = this.code.regions.map(({ kind }, region) => {
      const mayGoOn = kind === "barrier" ? "stamps[1] != lap" : kind === "warp" ? "lane_ready" : "true";
      return `case ${region}u: {\nif (${mayGoOn}) {\n${this.enter(region)}\n}\n}`;
    });
    const step = `if (clean) {
      ${this.has("warp") ? this.meet() : ""}
      switch ${place} {
        ${cases.join("\n")}
        default: {}
      }
    }`;
    // A thread that has faulted will never give the signal that others poll for.
    const giveUp = `report_fault();\nclean &= atomicLoad(&report[${REPORT.site}]) == 0u;`;
    return this.laps(
      stamp,
      `${this.each(step)}\n${this.has("poll") ? giveUp : ""}\n${this.has("warp") ? "workgroupBarrier();" : ""}`,
    );
  }

  private lanePlaces(): string {
    return this.shader.sharedArray("lane_places", this.plan.threads);
  }

  private isAt(kind: Region["kind"], place: string): string {
    const name = `is_at_${kind}`;
    const tests = this.code.regions.flatMap((region, index) =>
      region.kind === kind ? [`(at == ${index}u)`] : [],
    );
    this.shader.declare(
      name,
      () => `fn ${name}(at: u32) -> bool {\nreturn ${tests.join(" | ") || "false"};\n}`,
    );
    return `${name}(${place})`;
  }

  /** Lanes go on together once none of their wavefront is at an earlier stop, and none that they name still polls. */
  private meet(): string {
    const { shader, plan, code, place } = this;
    const isHere = `lane_places[other] == ${place}`;
    const members = code.regions.flatMap(({ kind }, region) =>
      kind === "warp"
        ? [`members = select(members, ${slotOf(code, this.frame, region, 0)}, ${place} == ${region}u);`]
        : [],
    );
    const holdsUp = `(${this.isAt("warp", "lane_places[other]")} & (lane_places[other] < ${place}))`;
    const polls = ` | (${this.isAt("poll", "lane_places[other]")} & has_lane(members, other - first))`;
    const wait = `lane_ready &= !(${holdsUp}${this.has("poll") ? polls : ""});`;
    return `var lane_ready = true;
      var members = vec2u();
      ${this.has("poll") ? members.join("\n") : ""}
      ${lanesWhere(shader, plan, `(${isHere}) & (lane_values[other] != 0u)`, wait)}
      ${shader.variable("lane_votes", "vec2u")} = lanes;
      ${shader.variable("lane_received", "u32")} = ${readLane(shader, plan, threadVariable(shader, plan, "lane_wanted"), isHere)};`;
  }
}
