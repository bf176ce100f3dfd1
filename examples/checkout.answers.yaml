# Fill in the answer line of each entry, then run `colloquy review` again.
# Write your own words, or an option's id, label or number, or the word: recommended
# To settle a question another way, add a line such as "resolution: deferred" to its entry
# (or assumption, out_of_scope, dismissed). To change your mind, edit the answer.
# Colloquy only adds to this file. Commit it: it is the record of your decisions.
format: 1

# When the reviewers have signed, read the PRD and put its digest here.
confirm: 5659446900a8170d8aed73d01bb5e85e6deb1a9b5573579a8650bd2e9f33267d

answers:
  - id: q-aa6261589c30
    question: Is it 15 minutes or 30 minutes? The brief says both "the stock in the basket is reserved for 15 minutes" and "The stock in the basket is reserved for 30 minutes".
    priority: p1
    kind: owner_decision
    category: consistency
    rule: conflicting-values
    why: If both are about the same thing, any build will break one of them.
    anchors:
      - source: brief
        line: 15
        quote: When checkout starts, the stock in the basket is reserved for 15 minutes.
      - source: brief
        line: 25
        quote: The stock in the basket is reserved for 30 minutes, and is then released for sale.
    answer: 15 minutes.

  - id: q-10ebeea64917
    question: What is the complete list in "The shop must accept Visa, Mastercard, PayPal, etc."?
    priority: p1
    kind: owner_decision
    category: scope
    rule: open-ended-list
    why: A list with no end can be neither estimated nor finished.
    anchors:
      - source: brief
        line: 16
        quote: The shop must accept Visa, Mastercard, PayPal, etc.
    recommended: Only the items that the brief names are required; any other is a later change.
    answer: recommended

  - id: q-cb51113a441c
    question: '"The payment page must load quickly" has no measure. Within what time, and under what conditions?'
    priority: p1
    kind: owner_decision
    category: quality
    rule: unmeasurable-quality
    why: With no measure, no test can pass or fail it.
    anchors:
      - source: brief
        line: 17
        quote: The payment page must load quickly.
    answer: Within 2 seconds for 95% of loads, on a 4G connection.

  - id: q-91bee410b317
    question: What goes in place of "TBD" in "A guest's personal data must be deleted after TBD days"?
    priority: p1
    kind: owner_decision
    category: completeness
    rule: placeholder
    why: Whoever builds this would have to guess the value.
    anchors:
      - source: brief
        line: 21
        quote: A guest's personal data must be deleted after TBD days.
    answer: 90 days after delivery.

# What the panel last read. Colloquy keeps this; in a merge conflict, take either side.
baseline:
  brief_digest: "4634e810d1bece4cbc230e2f12544710b10f5213707dd1615f411adba5d15e73"
  panel_digest: "2a6b5e1a30b79ca962021d94fcff5e47616a636a63ca479e37ab40960b547694"
  fingerprints: 568a28a6 0f897d50 adcb7dfc 27664472 03282dbf 629f41a3 6c946158 6ed9bbac 37b8b9dd a6c3cd32 ac248622 ce63100a 97dc20b2 4a37157c 59ed51eb
