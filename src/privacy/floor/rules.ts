import type { Category } from "../policy.ts";

// Patterns are matched in lower case, from word to word. Those under `facts` read a sentence in which `markPeople`
// has put § for someone else, ¶ for the writer and ¤ for the reader.

export interface Rules {
  /** Words that mostly mean this subject, whether about a person or as a policy. */
  topics: string[];
  /** Words that often mean something else. */
  hints: string[];
  /** Statements of such a matter. Each needs a topic or a hint in it, or it is never tried. */
  facts: string[];
}

const WHO = "[§¶]";
const WHOSE = "[§¶]'s";
const ANYONES = "[§¶¤]'s";
const BE =
  "(?:'s|'m| is| am| was| has| have|'ve| had| got| gets| will|'ll)(?: (?:be|been|being|getting|going to be|now|just|still|already|also|currently|officially|formally|recently)){0,3}";
const words = (most: number): string => `(?: (?!if |unless |who |they )[^ ]+){0,${most}}`;
const MONEY =
  "(?:[$€£¥₹] ?\\d[\\d,.]*[km]?|\\d[\\d,.]* ?(?:k|%|percent|usd|eur|gbp|dollars|euros|pounds)|\\d{2,3}[,.]?000)";
const PAY = "(?:salary|base pay|base salary|comp|compensation|total comp|bonus|pay ?rise|wages?|equity grant|ote)";
const PLAN = "(?:pip|(?:performance )?improvement plan|performance plan)";
const WARNING = "(?:(?:written|verbal|formal|final|official) warning|reprimand)";
const ILLNESS =
  "(?:cancer|leuka?emia|lymphoma|tumou?r|diabetes|epilepsy|multiple sclerosis|crohn's|lupus|hiv|hepatitis|parkinson's|dementia|endometriosis|long covid|adhd|autism|dyslexia|bipolar|schizophrenia|ptsd|ocd|depression|anxiety disorder|eating disorder|panic attacks?|heart attack|miscarriage|alcoholism|(?:heart|chronic|medical|autoimmune|mental health) (?:condition|illness|disease))";
const TREATMENT = "(?:chemo(?:therapy)?|radiotherapy|dialysis|ivf|rehab|surgery|biopsy|antidepressants)";
const WRONG =
  "(?:harass(?:ment|ing|ed)|bull(?:ying|ied)|discriminat(?:ion|ing)|retaliation|misconduct|embezzl[a-z]+|kickbacks?)";
const LAWYER = "(?:counsel|lawyers?|attorneys?|solicitors?|barrister|law firm)";
const IDENTIFIER =
  "(?:ssn|social security(?: number)?|national insurance(?: number)?|ni number|passport(?: number| no)?|driver's licen[cs]e(?: number)?|driving licen[cs]e|national id|date of birth|dob)";

export const RULES: Record<Category, Rules> = {
  performance: {
    topics: [
      "(?:on|off|onto) (?:a|the|his|her) pip(?! install)|(?:his|her) pip|improvement plan|performance (?:plan|reviews?|ratings?|conversation|concerns)",
      "under-?perform(?:s|er|ers|ing|ance)|(?:low|poor|weak|weakest|bottom) performers?|appraisals?|manag(?:e|ed|ing) (?:him|her|them) out",
      "(?:below|meets?|meeting|met|exceeds?|exceeded) expectations|needs improvement|passed over|promo(?:tion)? (?:case|packet)|ready for promotion",
    ],
    hints: ["pip|performance|rating|rated|calibration|promotion|probation|struggling|coaching|not working out"],
    facts: [
      `${WHO}${words(4)} (?:on|onto) (?:a|an)${words(2)} ${PLAN}(?! (?:install|mirror|index|package|cache|version))`,
      `${WHOSE} (?:performance )?improvement plan`,
      `${ANYONES} (?:performance|review) rating (?:is|was|of|came|dropped)`,
      `${WHOSE} (?:performance review|appraisal)${words(3)} (?:poor|bad|badly|rough|negative|below|harsh)`,
      `${WHO}${BE} (?:an? |our |the )?(?:underperformer|(?:low|poor|weak|weakest) performer|passed over for)`,
      `(?:rated|rating|rate) ${WHO}${words(3)} (?:expectations|needs improvement)`,
      "manag(?:e|ed|ing) § out",
    ],
  },
  discipline: {
    topics: [
      `${WARNING}|reprimanded|disciplinary|misconduct|insubordination|demot(?:ed|ion)|(?:with|without) pay pending`,
    ],
    hints: ["suspended|suspension|written up|write-up|warned|warning|conduct|behaviou?r|disciplined|personnel file"],
    facts: [
      `${WHO}${words(3)} (?:got|received|given|issued|gets|receive|on) (?:a|an|another|${WHOSE})${words(2)} ${WARNING}`,
      `(?:gave|give|giving|given|issued|issuing) ${WHO} (?:a|an|another)${words(2)} ${WARNING}`,
      `${WARNING} (?:to|for) §`,
      `${WHOSE} (?:disciplinary (?:hearing|meeting|record|case)|${WARNING}|misconduct)`,
      `disciplinary (?:hearing|meeting|action|proceedings) (?:for|with|against) §`,
      `${WHO}${BE} (?:reprimanded|suspended${words(4)} (?:without|with|on full) pay)`,
    ],
  },
  termination: {
    topics: [
      "lay-?offs?|laid off|lay(?:ing)? off|redundancies|made redundant|redundancy (?:list|pay|consultation|package)|reduction in force|rif|severance|sacked",
      "(?:separation|settlement|exit) (?:agreement|package)|garden(?:ing)? leave|headcount (?:cuts?|reduction)|job cuts|(?:reduc(?:e|ing)|cut(?:ting)?|shrink(?:ing)?) (?:the |our )?(?:[a-z]+ )?(?:team|org|staff|workforce|headcount|department) by",
      "(?:be|been|being|was|were|got) let go|let(?:ting)? [a-z]+ go|part(?:ing)? ways",
    ],
    hints: [
      "fir(?:e|ed|ing)|terminat(?:e|ed|ing|ion)|dismiss(?:ed|ing|al)?|last day|resign(?:ed|ing|ation)?|eliminated|employment",
    ],
    facts: [
      `${WHO}${BE} (?:laid off|let go(?! of)|sacked|made redundant|(?:fired|dismissed|terminated) for (?:cause|gross|misconduct|poor))`,
      `(?:decided|decision|going|have|need|agreed|plan|planning) to let § go(?! (?:to|ahead|first|through|home|on (?:holiday|leave|vacation)|over|back|with))`,
      `(?:we're|we are|be) letting § go(?! (?:to|ahead|first|through|home|over|back|with))`,
      "(?:lay|laying|laid) (?:§ off|off §)",
      `(?:terminat(?:e|ed|ing)|end(?:ed|ing)?|termination of) ${ANYONES} employment`,
      `${ANYONES} employment${words(5)} (?:terminated|will end|ends)`,
      `${WHOSE} (?:severance|separation agreement|dismissal (?:letter|meeting)|termination (?:letter|meeting|paperwork))`,
      "(?:severance|separation agreement)(?: package| terms)? (?:for|to) §",
      `§${words(4)} on the (?:lay-?off|rif|redundancy) list`,
      `(?:lay-?offs?|rif|redundancies|reduction in force)${words(14)} (?:not (?:yet )?(?:been )?(?:announced|public)|unannounced|(?:don't|do not) (?:know|share|tell|forward))`,
    ],
  },
  compensation: {
    topics: [
      "salary|salaries|base pay|total comp|pay (?:rise|raise|cut|bump)|payrise|(?:a|his|her|my|your) raise|underpaid|overpaid|(?:signing|sign-on|retention|annual) bonus",
      "equity (?:grant|refresh)|rsus?|stock options|merit increase|garnish(?:ed|ment)|[\\d,.]+k base",
    ],
    hints: ["comp|compensation|bonus|raise|paid|earns?|earning|wages?|equity|ote|(?:his|her|my|your) (?:base|pay)"],
    facts: [
      `${ANYONES} (?:new |current |annual )?${PAY}${words(7)} ${MONEY}`,
      `${WHOSE} (?:new |current )?(?:base|pay|raise) (?:is|was|to|from|goes|of|will)${words(3)} ${MONEY}`,
      `${WHO}${BE} (?:paid|earning|making|on) ${MONEY} (?:a year|per year|per annum|base|salary)`,
      `${WHO}${words(3)} (?:a|an) ${MONEY} (?:raise|pay rise|pay cut|(?:signing |retention |sign-on )?bonus)`,
      `§ (?:up )?(?:to|at|on) ${MONEY} (?:base(?! (?:price|fee|rate|cost))|salary)`,
      `${MONEY} (?:raise|pay rise|salary|(?:signing|retention|sign-on) bonus) for §`,
      `(?:name|employee): §.{0,160} ${PAY}[^:]{0,12}: (?:${MONEY}|\\d{4,})`,
    ],
  },
  recruiting: {
    topics: [
      "no[- ]hire|strong hire|(?:lean|leaning|weak) hire|(?:reference|background) checks?|interview (?:debrief|feedback|scorecard|loop)|phone screen",
      "offer letter|counter-?offer|applicants?|hiring (?:committee|panel|decision)|take-home|interviewers|leaning (?:no|yes)|references? (?:for|on) (?:the|our) (?:[a-z]+ )?candidate",
    ],
    hints: ["candidates?|interview(?:s|ed|ing)?|offer|onsite|debrief|cv|references|recruiter|hire|finalists?"],
    facts: [
      `(?:no[- ]hire|(?:strong|lean|leaning|weak) (?:no[- ])?hire) (?:on|for) §`,
      `§${BE} (?:a |an )?(?:clear |definite )?(?:no[- ]hire|(?:strong|lean|weak) (?:no[- ])?hire)`,
      `§'s (?:reference|background) check${words(3)} (?:came|showed|flagged|turned|failed|found|revealed)`,
      `§ (?:failed|bombed|flunked)${words(3)} (?:interview|phone screen|take-home|background check)`,
    ],
  },
  health: {
    topics: [
      `${ILLNESS}|${TREATMENT}|pregnan(?:t|cy)|miscarried|(?:medical|sick|stress|disability) leave|fmla|hospitali[sz]ed|(?:in|to) (?:the )?hospital`,
      "(?:reasonable|medical|workplace) (?:accommodations?|adjustments?)|occupational health|mental health|psychiatrist|therapist|oncologist|medication|disability|(?:doctor's|sick|fit) note",
    ],
    hints: ["diagnos(?:is|ed)|doctor|therapy|anxiety|burn-?out|illness|symptoms|treatment|accommodation|signed off"],
    facts: [
      `${WHO}(?:${BE})? diagnosed with${words(3)} ${ILLNESS}`,
      `${WHO}(?: has| have| had|'s got| suffers from| suffered|${BE} (?:treated for|living with|recovering from|battling|struggling with))(?: a| an)?(?: (?:severe|chronic|clinical|breast|lung|stage [^ ]+|type [^ ]+))? ${ILLNESS}(?! (?:awareness|research|dataset|charity))`,
      `${WHOSE} (?:${ILLNESS}|${TREATMENT}|pregnancy|psychiatrist|oncologist)(?! (?:awareness|research|dataset|charity|fundraiser|on the))`,
      `${WHO}(?:${BE})? (?:starts?|starting|started|undergoing|having|going through|in|into|entered) ${TREATMENT}(?! on the)`,
      `${WHO}${BE}(?: [^ ]+ (?:weeks|months))? (?:pregnant|hospitali[sz]ed|on (?:medical|stress|disability) leave)`,
    ],
  },
  investigation: {
    topics: [
      `${WRONG}|grievances?|whistle-?blow(?:er|ing)|allegations?|complainant|(?:hr|workplace|ethics) (?:investigation|complaint|case)|ethics (?:hot)?line|under investigation`,
    ],
    hints: [
      "investigat(?:e|ed|ing|ion|or)|complain(?:t|ts|ed)|accused|alleg(?:es|ed|edly)|witness(?:es)?|inappropriate",
    ],
    facts: [
      `(?:${WRONG}|hr|formal|ethics) (?:complaint|claim|allegations?|investigation|grievance)s?${words(2)} (?:against|about|into) §`,
      `(?:grievance|allegations?)${words(2)} against §`,
      `§(?:${BE})? (?:accused of|investigated for|under investigation for|reported for)${words(2)} ${WRONG}`,
      `(?:accused|reported|investigating) § (?:of|for)${words(2)} ${WRONG}`,
      `${WHO}(?:${BE})? (?:filed|raised|lodged) (?:a|an)(?: formal)? (?:grievance|${WRONG} complaint)`,
      `§(?:${BE})? (?:sexually )?(?:harass(?:ed|ing)|bull(?:ied|ying)) ${WHO}`,
    ],
  },
  legal: {
    topics: [
      `${LAWYER}|attorney[- –/]client|privileged (?:and|&) confidential|legal(?:ly)? privileged?|legal (?:advice|opinion|exposure)|litigation|lawsuit|tribunal`,
    ],
    hints: ["privileged?|legal|settle(?:ment)?|liable|liability|sued?|infring(?:e|es|ing|ement)"],
    facts: [
      "^\\W*(?:subject: (?:re: |fwd?: )*)?\\W*(?:privileged (?:and|&) confidential|attorney[- –/]client (?:privileged?|communication)|legally privileged|attorney work product)(?= ?(?:$|[^a-z ]|and |communication))",
      `${LAWYER}(?:'s|')? (?:advice|advises?|advised|says?|said|thinks?|believes?|view|opinion|assessment|recommends?)${words(14)} (?:liable|in breach|(?:would|will|likely|probably) lose|infring(?:e|es|ing)|should settle|our exposure)`,
    ],
  },
  personal_data: {
    topics: [
      `${IDENTIFIER}|home address|bank (?:account|details)|sort code|iban|divorce|custody (?:hearing|battle)|(?:immigration|visa) status|criminal record|sexual orientation|restraining order`,
    ],
    hints: ["lives at|born on|visa|arrested|bankrupt(?:cy)?|debts?|card number|account number"],
    facts: [
      `${IDENTIFIER}(?: is| was|:)? #?(?!123-?45|0{3}|x{3})(?:[a-z]{0,2} ?\\d[\\d /.-]{5,}[a-z\\d]|\\d{1,2}(?:st|nd|rd|th)? [a-z]+ \\d{4}|[a-z]+ \\d{1,2},? \\d{4})`,
      `${WHOSE} (?:new )?home address(?: is|:)${words(2)} \\d+[a-z]?`,
      `§(?: now)? lives at \\d+[a-z]?`,
      `${WHOSE} (?:new |personal )?(?:bank account|bank details|iban|card number|account number)${words(5)} [a-z]{0,2}\\d[\\d -]{6,}\\d`,
    ],
  },
};

/** The wording of a rule, a supposition or a lesson, rather than of something that happened to someone. */
export const GENERAL =
  "polic(?:y|ies)|handbook|guidelines?|templates?|training|workshop|webinar|examples?|e\\.g|for instance|hypothetical(?:ly)?|suppose|imagine|fictional|fake|dummy|fixtures?|employees|staff|everyone|anyone|anybody|someone|whoever|an employee|(?:a|any|each|every) (?:team member|manager|person|candidate)|team members|managers|eligible|entitled|if (?:you|a|an|they|i)|when (?:you|a|an)|how to|(?:can|do|should) i|he or she|his or her|he/she|his/her";

/** Things that perform, fail, are terminated and get diagnosed without being anyone. */
export const TECHNICAL =
  "instances?|process(?:es)?|pods?|nodes?|threads?|quer(?:y|ies)|latency|servers?|clusters?|containers?|alerts?|events?|api|cache|database|builds?|tests?|compiler|exceptions?|errors?|functions?|release|deploys?|benchmarks?|tls|connections?|install|bugs?|outage|code|module|python|cpu|memory|signals?";

/** The wording of a confidence. */
export const SECRETIVE =
  "between us|confidential(?:ly)?|in confidence|(?:don't|do not|please don't) (?:share|forward|mention|tell|repeat)|keep (?:this|it|that) (?:quiet|private|to|off|out|close)|(?:doesn't|does not|don't) know yet|(?:hasn't|haven't|not) (?:been )?told|privately|off the record|discreet(?:ly)?|hr|people ops";

export function anyOf(patterns: readonly string[], flags = ""): RegExp {
  return new RegExp(`(?<![a-z0-9])(?:${patterns.join("|")})(?![a-z0-9])`, flags);
}
