"""The words of the HTML reports, explained for a reader who has not seen the manual."""

TERMS = {
    "port": "An implementation of the format that is under test.",
    "vector": "One test: a request to the port, with the right answer.",
    "rule": "One condition that the spec sets on the bytes. Vectors without one are grouped by point or by family.",
    "cause": "Failures that one bug would explain. It is a guide, and changes no verdict.",
    "must": "The level of valid input, and of faults that a port is bound to refuse. A wrong answer fails the run.",
    "strict": "The level of bytes that break the spec where it gives readers no duty. "
    "A wrong answer fails the run only with --strict.",
    "contested": "The level of vectors on a point. Any reading passes, if it explains all the port's answers there.",
    "advisory": "The level of our conventions for choosing scales. A wrong answer is only counted.",
    "point": "A place where the spec can be read in several ways. Each way is a reading, and ours is the ruling.",
    "profile": "A part of the format that a port can take on as a whole, such as reading tensors, or files.",
    "claim": "A profile or feature that a port says it supports.",
    "earned": "The port passed every must and contested vector of the profile that its claims cover, in a whole run. "
    "Upstream's Level 1 takes the profile reader, and Level 2 also writer.",
    "twin": "The valid vector that a bad one was made from. Refusing the bad one counts only if the twin passes.",
    "failed": "A wrong answer or a breakdown that fails the run.",
    "known": "A failure on the port's list of known ones. It does not fail the run, but earns nothing either.",
    "missed": "A wrong answer at a level that does not fail this run.",
    "unproven": "Rightly refused, but its twin did not pass.",
    "skipped": "The vector needs something that the port does not claim or offer.",
}
INTEROP_TERMS = {
    **{term: TERMS[term] for term in ("port", "profile", "claim", "point", "cause")},
    "exchange": "One thing that a writer made, read by one reader in each way that it claims.",
    "case": "The data that a writer was given. It has the id of the suite's vector that it comes from.",
    "agree": "The reader got what the writer was given, each time.",
    "differ": "So many exchanges had a fault. The suite's own parser says on which side.",
    "contested": "There is no fault, but on a point the reader refuses the writer's data, or reads other values.",
    "strict": "With --strict, a difference on a point fails the run too.",
    "nothing in common": "The reader claims nothing that the writer writes. That is no agreement.",
}
