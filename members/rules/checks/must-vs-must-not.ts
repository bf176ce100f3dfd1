import type { Check, Defect } from "../check.js";
import { type Directive, directivesOf, opposes } from "../text/directives.js";
import { neighbours } from "../text/neighbours.js";
import { binds } from "../text/reading.js";
import type { Sentence } from "../text/sentences.js";
import { NARRATES } from "../text/stance.js";

interface Stated extends Directive {
  sentence: Sentence;
}

/** With no subject of its own ("Can edit posts"), a statement is about whatever its heading or table row names. */
function aboutDifferentThings(one: Stated, other: Stated): boolean {
  const place = ({ sentence }: Stated): string => `${sentence.requirement.section.at(-1)} ${sentence.label}`;
  const leansOnPlace = ({ subject, modal, text }: Stated): boolean =>
    modal && subject.size === 0 && !/^(?:the |no |we |I |系统)/i.test(text);
  return place(one) !== place(other) && leansOnPlace(one) && leansOnPlace(other);
}

export const mustVsMustNot: Check = {
  code: "must-vs-must-not",
  category: "consistency",
  roles: ["arch", "tech_leader", "critic"],
  why: (say) =>
    say(
      "One statement forbids what the other asks for, so no build can meet both.",
      "一处禁止的正是另一处要求的，任何实现都无法同时满足。",
    ),
  find({ sentences }, say) {
    const stated = sentences
      .filter((sentence) => binds(sentence) && !NARRATES.test(sentence.prose) && !/[?？]$/.test(sentence.prose))
      .flatMap((sentence) => directivesOf(codeAsWords(sentence)).map((directive) => ({ ...directive, sentence })));
    const bans = neighbours<Stated>();
    for (const ban of stated) if (ban.forbids) bans.add(ban, ban.units);

    return stated.flatMap((duty): Defect[] => {
      const rivals = (duty.forbids ? [] : bans.near(duty.units))
        .map((ban) => ({ ban, verdict: opposes(ban, duty) }))
        .filter(
          ({ ban, verdict }) => verdict !== null && ban.sentence !== duty.sentence && !aboutDifferentThings(ban, duty),
        );
      const rival = rivals.find(({ verdict }) => verdict === "sure") ?? rivals[0];
      if (!rival) return [];
      const [banned, asked] = [rival.ban, duty].map(({ text }) => text.replace(/[.。]$/, "").slice(0, 200));
      return [
        {
          key: [...rival.ban.units].join(),
          terms: [],
          places: [rival.ban.sentence, duty.sentence],
          priority: rival.verdict === "sure" ? "p1" : "p2",
          question: say(`Which holds: "${banned}" or "${asked}"?`, `“${banned}”与“${asked}”，以哪条为准？`),
        },
      ];
    });
  },
};

/** Two statements may differ in nothing but the name in their inline code. */
function codeAsWords({ text, prose }: Sentence): string {
  return prose.replace(/\ue000+/g, (code, at: number) => text.slice(at, at + code.length));
}
