// Model-written briefs, with what a panel might ask of them.

export const ROOMS = `# Meeting room booking

Staff lose time looking for a free room, and rooms that are booked often stand empty.

## Booking

- Any employee can book a room up to 30 days ahead.
- A booking that nobody checks in to is released after a short while.
- The organiser can cancel a booking at any time before it starts.
- Visitors cannot book rooms themselves.

## Rooms

| Room | Seats | Approval |
| --- | --- | --- |
| Harbour | 4 | none |
| Boardroom | 18 | office manager |

## Records

Bookings are kept for 12 months for the utilisation report.
`;

export const RELEASE = "How long after the start is a room released if nobody checks in?";
export const WARNING = "Is the organiser warned before the room is released?";
export const APPROVAL = "What happens to a Boardroom request while the office manager is away?";
export const VISITORS = "May a visitor book a room from the lobby screen?";
export const CALENDAR = "Which calendar system holds the rooms today?";

const quoting = (quote: string) => [{ source: "brief", quote }];

export const release = {
  id: "q1",
  question: RELEASE,
  priority: "p0",
  why_it_matters: "Too short, and people who are running late lose their room. Too long, and rooms stay empty.",
  anchors: quoting("released after a short while"),
  options: [
    { id: "ten", label: "10 minutes", description: "Leaves most of a half-hour slot for others.", recommended: true },
    { id: "twenty", label: "20 minutes", description: "Kinder to people who come from another building." },
  ],
};
export const warning = {
  id: "q2",
  question: WARNING,
  depends_on: ["q1"],
  recommended_answer: "Yes, by a notification two minutes before.",
};
export const approval = {
  id: "q3",
  question: APPROVAL,
  why_it_matters: "With one approver and no deputy, the largest room cannot be booked during a holiday.",
  anchors: quoting("office manager"),
  recommended_answer: "A named deputy approves it.",
};
export const visitors = { id: "q4", question: VISITORS, priority: "p2" };
export const calendar = { id: "q5", question: CALENDAR, kind: "fact", target_member_id: "arch" };

const rules = [
  ["优惠券的有效期", "有效期从领取当天起算，到期后自动失效"],
  ["多张优惠券叠加", "同一订单原则上只能使用一张优惠券"],
  ["退款后的优惠券", "订单退款后，优惠券视情况退回用户账户"],
  ["新用户的界定", "新用户注册后可领取新人礼包"],
  ["发放数量上限", "运营人员可在后台设置每批优惠券的发放数量"],
  ["到期提醒", "系统应在优惠券到期前及时提醒用户"],
  ["跨店铺使用", "平台券适用于大部分店铺，特殊品类除外"],
  ["防止刷券", "同一设备不得频繁领取同一批次的优惠券"],
  ["费用分摊", "优惠金额由平台与商家按比例承担"],
  ["数据报表", "后台应提供领取率、核销率等报表"],
];
const angles = [
  "的具体规则由谁最终决定？",
  "在大促期间是否另有安排？如果有，由哪个团队在什么时间之前确认？",
  "的规则变更后，对已发放的优惠券是否生效？",
  "出现争议时，客服可以如何处理？",
  "是否需要在用户协议中说明？",
];

export const COUPONS = `# 优惠券系统需求说明\n\n为提高复购率，商城计划上线优惠券功能。\n\n## 规则\n\n${rules.map(([, rule]) => `- ${rule}。`).join("\n")}\n`;

/** Fifty questions: some alone, some in chains, some waiting for two others. */
export const fifty = rules.flatMap(([topic, quote], row) =>
  angles.map((angle, column) => {
    const waits = [[], [0], [1], [0, 2], []][column].filter(() => row < 4 || (row < 6 && column === 1));
    return {
      id: `q${row}-${column}`,
      question: `${topic}${angle}`,
      priority: ["p0", "p1", "p1", "p2", "p3"][column],
      depends_on: [...waits.map((other) => `q${row}-${other}`), ...(row === 1 && column === 2 ? ["q0-1"] : [])],
      why_it_matters: "这一点不明确，开发和测试会各自理解，上线后容易引起用户投诉。",
      anchors: quoting(quote),
      options: [
        { id: "a", label: "由运营负责人决定", description: "响应快，但需要事后审计。", recommended: true },
        { id: "b", label: "由产品与财务共同决定", description: "更稳妥，但每次变更约需三个工作日。" },
      ],
    };
  }),
);
