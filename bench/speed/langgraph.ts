import { randomUUID } from "node:crypto";
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import type { Contender } from "./colloquy.js";
import type { PeerCall } from "./peer-call.js";
import type { Rig } from "./rig.js";
import { shapeOf } from "./shape.js";

const State = Annotation.Root({
  replies: Annotation<string[]>({ reducer: (all, more) => all.concat(more), default: () => [] }),
});

/** LangGraph.js with a node for each call, its Postgres checkpointer and synchronous durability. */
export async function startLangGraph(rig: Rig, peerCall: PeerCall): Promise<Contender> {
  const checkpointer = PostgresSaver.fromConnString(await rig.newDatabase("langgraph"));
  await checkpointer.setup();
  rig.defer(() => checkpointer.end());

  function compile(model: string): Contender {
    const steps = shapeOf(model.endsWith("skewed"));
    const graph = new StateGraph(State).addNode(
      Object.fromEntries(steps.map((step) => [step.name, async () => ({ replies: [await peerCall(model, step)] })])),
    );
    for (const { name, after, kind } of steps) {
      graph.addEdge(after.length > 1 ? after : (after[0] ?? START), name);
      if (kind === "sign_off") graph.addEdge(name, END);
    }
    const compiled = graph.compile({ checkpointer });
    return async () => {
      const { replies } = await compiled.invoke({}, { configurable: { thread_id: randomUUID() }, durability: "sync" });
      if (replies.length !== steps.length)
        throw new Error(`LangGraph made ${replies.length} of ${steps.length} calls.`);
    };
  }

  const graphs = new Map<string, Contender>();
  return (model) => {
    const run = graphs.get(model) ?? compile(model);
    graphs.set(model, run);
    return run(model);
  };
}
