"""English commands. The first shape that fits is taken."""

from todo_ai.assistant.commands.shapes import Guess, Language, Shape, pattern

WHAT = r"(?P<what>.+)"
MAYBE_WHAT = r"\b:? ?(?P<what>.*)"
MY = r"(?:(?:my|the|our|a|this|that|your) )?"
A_NEW = (
    r"(?:(?:me|up|an?|another|one|new|fresh|blank|the|this|my|\w+ing|daily|weekly|calendar) ){0,4}"
)
TODO = r"(?:to-?dos?|to do'?s|to do(?= list| items?)|tasks?|reminders?|chores?|errands?)"
EVENT = r"(?:appointments?|meetings?|events?)"
SEVERAL = r"(?:to-?dos|tasks|reminders|chores|items|things|appointments|meetings|events|plans)"
DIARY = r"(?:calend[ae]r|schedule|agenda|planner|diary)"
NAME = (
    r"(?:(?!(?:to|do|on|in|from|off?|my|the|an?|and|for|play|contacts?|mailing)\b)"
    r"[\w'-]+ ){0,3}?"
)
LIST = (
    rf"(?:(?:to[- ]?do'?s? |check)?lists?(?: of (?:\w+ (?:to|i \w+ to) \w+|{TODO}|(?P<of>\w+)))?"
    rf"|{DIARY}|to-?do'?s|to do'?s|(?<=my )to[- ]?do|tasks|reminders|chores)"
)
PERIOD = (
    r"(?:(?:for|on|due) )?(?:today|tonight|tomorrow|overdue|upcoming|coming up|(?:this|next) week"
    r"|(?:this |next )?(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
)
WH = r"(?:what|what'?s|which|when|where|who|whose|why|how|whether|if)"
ASKS = (
    rf"(?:{WH}|is|are|was|were|am|do (?:i|we|you)|does|did|have (?:i|we)|has|will|should|any\w*)\b"
)
SHOW = (
    r"(?:show|list|read|(?:tell|give)(?= me| us)"
    r"|display|view|open|check(?! off)|see|hear|know|recite|repeat|say"
    r"|review|go (?:over|through)|(?:pull|bring|look) (?:up|at)|let me (?:know|see|hear))\b"
)
REMOVE = r"(?:delete|remove|erase|trash|get rid of)"
DROP = r"(?:cancel|drop|discard|scrap|ditch|nix|kill|eliminate|unschedule|clear|wipe|empty|blank)"
THEN = r"(?:[,.;]| so| and)(?: so| please| can you)* "
MUST = r"(?:can|should|must|(?:needs?|has|have) to)"
DONE = r"(?:done|completed?|finished)"
REMIND = (
    r"(?:remind(?: me| us|(?= about| to))|be reminded|nag me"
    r"|(?:i )?(?:don'?t|do not) (?:let me |want to )?forget|remember to)"
)
NUMBER = (
    r"(?:[$€£]?\d[\d.,/]*%?|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|for|fif|six|seven|eigh|nine)t(?:een|y)|twenty|hundred|thousand|million|half)"
)
UNIT = r"(?:percent|dollars?|euros?|pounds?|cents?|minutes?|hours?|days?|weeks?)"
ALERTS = r"(?:all (?:of )?)?(?:my |the )?(?:reminders|notifications|alerts)"
A_WHILE = (
    r"(?:,? (?:until|till|from|between|after|before|at night|during|over|while|now|today|tonight"
    rf"|tomorrow|this|next|for (?:{NUMBER}|an?|now|to\w+|the (?:rest|next|day|night|week\w*)))"
    r"\b.*)?"
)

SHAPES = (
    # Quiet hours and the pause
    Shape(
        "hush",
        r"(?:(?:set|add|schedule|create|make|start|put|turn|switch|enable|disable|change|move|end"
        rf"|stop|cancel|{REMOVE}|i want|i need|show|what are|when are|how do i \w+)"
        rf"(?: up| on| off| me| in)* )?{MY}(?:quiet hours|do not disturb|dnd|(?<=the )pause)\b.*",
    ),
    Shape(
        "hush",
        r"(?:(?:un)?(?:pause|mute)|resume|silence|suspend|hold|stop|disable|turn (?:off|on)|no)"
        rf"(?: more)? (?:{ALERTS}|everything|(?:remind|notify|bother)ing me){A_WHILE}",
    ),
    Shape("hush", rf"(?:(?:don'?t|do not) (?:remind|notify|disturb|bother) me|pause){A_WHILE}"),
    Shape("hush", r"(?:only remind me|remind me only) between .*|remind me (?:of )?nothing\b.*"),
    Shape("none", r"(?:don'?t|do not|never|no need to|stop)\b(?! (?:let me )?forget).*"),
    Shape("list", rf"what(?:'?s| is) (?P<what>{PERIOD})", needs="place"),
    Shape(
        "none", r"how (?:do i|can i|to) .*|what(?:'s| is) today|what (?:day|date) is (?:it|to).*"
    ),
    Shape("undo", r"(?:undo|revert)(?: (?:that|it|this|(?:the |my )?last(?: \w+)?))?"),
    Shape("undo", r"take (?:that|it) back"),
    Shape("next", r"what(?:'?s| is) next|what next|(?:plan|prioriti[sz]e) my day|next (?:task|up)"),
    Shape("next", r"what (?:(?:should|shall|do) i|to) (?:do|work on|start with)(?: next| first)"),
    Shape("next", r"what (?:should|shall) i (?:do|work on|focus on)(?: now| today)?"),
    Guess("add", r"(?P<ours>)remind me when it(?:'s| is) time (?P<what>.+)"),
    # Reading
    Shape("lists", rf"(?:{SHOW}(?: me)?(?: all)? )?(?:my )?lists|what lists do i have"),
    Shape(
        "list",
        rf"(?:(?:{SHOW}(?: me)?|what(?:'?s| is| are)|what do i have(?: to do)?) ?)?(?:all )?{MY}"
        rf"(?P<what>(?:{PERIOD}(?:'s)? ?)?(?:{TODO} ?)?(?:list ?)?(?:{PERIOD})?|everything|all)",
        needs="ours",
    ),
    Shape(
        "list", rf"(?:{SHOW}(?: me)? |what(?:'?s| is) (?:on )?)?(?P<what>{PERIOD})|list(?: all)?"
    ),
    Shape("list", rf"(?:{SHOW}(?: me)?|what(?:'?s| is)) (?:my|the) (?P<list>{NAME})list"),
    Guess(
        "list", rf"remind me (?:(?:of|about) )?(?P<what>(?:{WH}|all|the things)\b.*)", needs="ours"
    ),
    Guess(
        "list",
        rf"remind me (?:of|about) (?:my|the|any) (?:\w+ )?(?P<what>(?:{SEVERAL}|{DIARY}|list)\b.*)",
    ),
    Shape("none", rf"remind me,? (?:again |of |about )?(?:{WH}|the name)\b.*"),
    Guess(
        "find", rf"(?:do i have|did i (?:add|put)|is there|is|are|have i got) {WHAT}", needs="place"
    ),
    Guess("find", rf"(?:when|(?:at )?what (?:time|day))(?:'s| is| are) {WHAT}"),
    Guess("list", rf"(?P<what>i (?:forg[eo]t|(?:can'?t|don'?t) remember) {WH}\b.*)", needs="ours"),
    Guess("lists", rf"(?:{ASKS}|{SHOW}).*\blists\b.*", needs="ours"),
    Guess("list", rf"(?P<what>{ASKS}.*)", needs="ours"),
    Shape("none", rf"{ASKS}.*"),
    # Lists
    Shape("make_list", rf"(?:create|make|start|add) {A_NEW}list (?:called|named) {WHAT}"),
    Guess(
        "make_list",
        rf"(?:create|make|start|begin|add|set up|i (?:want|need)(?= a new)|(?=new)) ?{A_NEW}"
        rf"(?P<what>{NAME})"
        rf"(?:to[- ]?do )?list(?: (?:for|of) (?:me|{MY}(?P<what2>\w+(?: \w+){{0,3}})))?",
    ),
    Shape(
        "delete_list",
        rf"{REMOVE} {MY}(?!{TODO} )(?P<list>{NAME})list(?: (?:called|named|of|for) {WHAT})?",
    ),
    Guess(
        "delete",
        rf"(?:{DROP}|{REMOVE}|clean|reset)(?: out| off| up)? (?P<all>)(?:\w+ (?:\w+ )?of )?{MY}"
        rf"(?P<list>{NAME})(?:(?:to[- ]?do )?list|{DIARY})(?: clean)?(?P<what> {PERIOD})?",
    ),
    Guess(
        "delete_list",
        rf"i (?:don'?t|do not|no longer) (?:need|want) {MY}(?P<list>{NAME})list(?: any ?more)?",
    ),
    # Snoozing
    Shape("snooze", rf"snooze{MAYBE_WHAT}"),
    Shape("snooze", r"remind me (?:again|(?:about|of) it(?: again)?)(?P<what> .+)?"),
    # Adding comes before changing, since a title may end like a command.
    Shape("add", rf"(?P<ours>)(?P<what>{REMIND}\b.*)"),
    Shape(
        "add",
        r"(?:(?:set|add|create|make|put|schedule|give|send|get|have|need|want"
        r"|i(?: need| want|'d like| would like)) |(?=new |[\w-]+:|(?:a )?reminder (?:to|for) ))"
        rf"{A_NEW}(?P<ours>to-?do|task|reminder|notification)(?: set(?: up)?)?(?: for me)?\b"
        r"(?! list)[:,]? ?(?P<what>.*)",
    ),
    Shape("add", rf"(?:add|jot down|note down|write down|make a note(?= to| that)){MAYBE_WHAT}"),
    # Changing
    Guess("complete", rf"{WHAT}{THEN}(?:cross|tick|check) it(?: off)?", needs="source"),
    Guess("delete", rf"{WHAT}{THEN}(?:take|{REMOVE}) it", needs="source"),
    Shape("complete", rf"(?:mark|set) {WHAT}(?<! as) (?:as )?(?:{DONE}|off)", needs="place"),
    Shape("complete", rf"mark {WHAT}(?<! as) (?:as )?{DONE}"),
    Shape("complete", rf"(?:tick|check|cross|mark|strike|scratch) (?:off|out|{DONE}){MAYBE_WHAT}"),
    Shape("complete", rf"(?:tick|check|cross|scratch) {WHAT} (?:off|out)"),
    Shape("complete", rf"(?:tick|cross|scratch|strike) {WHAT}", needs="place"),
    Shape("complete", rf"(?:complete|tick|(?:i'?m |i am )?done(?: with)?){MAYBE_WHAT}"),
    Shape("complete", rf"(?:i|i'?ve|i have) (?:just |already )?(?:{DONE}|did(?! not)) {WHAT}"),
    Shape("complete", rf"(?:finished|completed) {WHAT}"),
    Shape("complete", rf"{WHAT}(?: is| are|'s) (?:all )?{DONE}"),
    Guess("complete", rf"finish {WHAT}"),
    Shape("none", r"(?:move|push|shift|bring) .*\b(?:forward|earlier|up by|ahead)\b.*"),
    Shape("move", rf"(?:move|reschedule|postpone|defer)(?: back)? {WHAT}"),
    Guess("move", rf"(?:push|delay|shift|bump|change|put off)(?: back)? {WHAT}"),
    Shape("delete", rf"{REMOVE}{MAYBE_WHAT}"),
    Guess("delete", rf"{DROP}(?: out)? {WHAT}"),
    Guess("delete", rf"(?:take|knock) (?:off |out )?{WHAT}", needs="source"),
    Guess("delete", rf"{WHAT} {MUST} (?:come|go|be \w+)", needs="source"),
    Guess("delete", rf"i (?:don'?t|do not|no longer) (?:need|want) {WHAT}", needs="place"),
    # Adding, in other words
    Shape(
        "add",
        rf"(?:put|include|place|insert|write|note|enter|save|stick|throw|pop|mark|set|schedule|list)"
        rf"{MAYBE_WHAT}",
        needs="place",
    ),
    Guess("add", r"i (?:need|want) (?!to )(?P<what>.+?)(?: to be)?(?: added| put)?", needs="place"),
    Guess("add", rf"{WHAT} {MUST} (?:go|be)(?: added| put)?", needs="place"),
    Guess("add", rf"{WHAT}{THEN}(?:add|put) (?:it|that)", needs="place"),
    Guess("add", rf"(?:update|edit) {MY}(?P<list>{NAME}){LIST}(?: with {WHAT})?"),
    Guess(
        "add",
        rf"(?:set|create|make|schedule|put|plan|arrange|book|(?=new)) ?{A_NEW}"
        rf"(?P<what>(?:[\w']+ ){{0,2}}{EVENT}\b.*)",
    ),
    Shape("none", r"(?:notify|alert) me\b.*\b(?:if|when|whenever)\b.*"),
    Guess("add", rf"(?:schedule|(?:pencil|put) in|block(?: out| off)?|mark) {WHAT}", needs="date"),
    Guess("add", rf"(?:remember|save the date|(?:notify|alert) me) {WHAT}", needs="date"),
    Guess("add", r"(?:tell me|let me know) (?P<what>(?:(?:later|at|in)\b.{0,12} ?)?to .+)"),
    Shape("none", r".*\b(?:not|never|don'?t|didn'?t|won'?t)\b.*\bremind.*"),
    Guess("add", rf"(?P<ours>)(?P<what>.+\bremind (?:me|us)\b(?! {WH}\b).*)"),
    Guess("add", rf"{WHAT}\b(?:set|add|create|make) {A_NEW}(?P<ours>reminder)(?P<what2>.*)"),
    # What is left
    Shape("find", rf"(?:find|search(?: for)?|look (?:for|up)) {WHAT}"),
    Guess("list", rf"(?P<what>.*\b(?:{SHOW}|{WH}\b).*)", needs="ours"),
    Guess("delete", rf"\w+ {WHAT}", needs="source"),
    Guess("find", rf"(?:show|list|open)(?: me)? {WHAT}"),
    Guess(
        "list", rf"(?P<what>(?:[\w']+ ){{0,3}}(?:list|{DIARY}|{TODO})(?: {PERIOD})?)", needs="ours"
    ),
    Guess("list", WHAT, needs="place"),
    Shape(
        "none",
        rf"(?:{SHOW}|(?:play|turn|tell|give|hello|hi|hey|thanks|thank you|help|good \w+)\b).*",
    ),
    Guess("offer", WHAT),
)

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"

ENGLISH = Language(
    shapes=SHAPES,
    courtesy=pattern(
        r"^(?:(?:hey|hi|ok(?:ay)?|oh|so|and|also|now|just|actually|please|pls|kindly|go ahead and"
        r"|alexa|siri|olly|google|assistant|(?:can|could|would|will) you|you can|help me"
        r"|i(?: need| want|'d like| would like) you to|is it possible to|how about(?= a )"
        # A name for the assistant.
        r"|(?!no\b|\w*day|tomorrow|tonight)[a-z]+(?=, (?:please |can|add|set|delete|remove|wh))"
        r")[,!]? )+|,? (?:please|pls|thanks|thank you|for me)$"
    ),
    wish=pattern(r"^(?:i(?: need| want|'d like| would like) to|(?:can|could|may) i|let'?s) "),
    place=pattern(
        r"(?:(?:^| )(?:(?:on ?|in)?to|on|in|(?P<source>from|off(?: of| on)?|out of))"
        r"|^(?:open|go to)(?=.* and ))"
        rf" {MY}(?P<list>{NAME}){LIST}\b(?:,| and(?= add| put| {REMOVE}))?"
    ),
    bare_place=pattern(rf"(?P<what>.+) to {MY}(?P<list>.+)"),
    general_list=pattern(
        rf"\b(?:{TODO}|to do|{DIARY}|current|whole|entire|daily|today'?s|new|this|that|things)\b"
    ),
    ours=pattern(
        rf"\b(?:{TODO}|overdue|due (?:today|tomorrow|this|next|on)"
        rf"|(?:my|our) (?:(?!play|contact|alarm)[\w']+ ){{0,2}}(?:lists?|{DIARY}|{EVENT}|plans"
        r"|party|birthday|anniversary|deadlines?)"
        rf"|(?:the|this|that|a|any) {NAME}list(?! of)|lists|(?:the|today'?s|tomorrow'?s) {DIARY}"
        rf"|calend[ae]r|(?:next|upcoming|pending|scheduled) {EVENT}|appointments?|meetings?"
        rf"|(?:i|we) (?:have|got)\b.{{0,30}}\b"
        rf"(?:{EVENT}|plans|planned|scheduled|going on|coming up)"
        r"|(?:i have|have i got)(?: any ?thing| on)? (?:for |on )?"
        rf"(?:{PERIOD}|this|next|the \w+$)"
        r"|(?:what(?:'?s| is| else is)|any ?thing) "
        r"(?:scheduled|planned|left$|(?:happening|going on)"
        rf"(?= (?:{PERIOD}|at \d|between)(?!.* (?:in|near|around) )))"
        r"|needs to (?:be|get) done"
        rf"|{EVENT} (?:for |on )?(?:today|tomorrow|(?:this|next) \w+)$|time do i have to"
        r"|(?:i (?:still )?(?:have|need|got)|left|am i supposed) to (?:do|buy|get done)"
        r"(?! (?:to|if|for an?|when|in order)\b)"
        r"|(?:i|me)\b.{0,25}\bto (?:remember|recall|be reminded|remind|keep in mind|not forget)"
        r"|am i (?:free|busy)|my (?:\w*day|week(?:end)?) look)\b"
    ),
    elsewhere=pattern(
        r"\b(?:alarms?|timers?|play ?lists?|songs?|music|albums?|tracks?|podcasts?|radio|volume"
        r"|favou?rites?|contacts?(?= |$)(?! \w+ )|address book|cart|basket|taxi|cab|uber"
        r"|brightness|(?:an?|new|this|any|my) e-?mails?|e-?mail address"
        r"|(?:train|bus) schedule)\b"
    ),
    other_adding=pattern(
        r"\b(?:(?<!go )(?:to|into) (?:my|the|this|that|your|our|his|her|their)"
        r"|(?:an?|the) (?:tag|note|subtask)"
        r"|as an? (?:friend|member|guest|admin|user|follower)"
        r"|(?:to|in|on) (?:spotify|youtube|netflix|facebook|instagram|whatsapp|linkedin|excel))\b"
        r"|^(?:up|tag|note|subtask|(?:this|that|these|those|me|him|us|them|more)(?= ))\b|\bplus\b"
        rf"|^{NUMBER}(?: \w+)? (?:to|into)\b"
        rf"|^{NUMBER}(?:[ +-]+(?:{NUMBER}|{UNIT}|and|to|together|up))+$"
    ),
    clause_break=pattern(r"(?:[,;.!?]| and| then| but)(?: (?:and|then|also))* "),
    request=pattern(r"(?:tell me|show me|what(?:'s| is| are| do| should)|how (?:many|much|do))\b"),
    stray=pattern(
        r"^(?:(?:be reminded|remind (?:me|us)|(?:don'?t|do not) let me forget|to|about|that|of"
        r"|for|called|named|saying"
        r"|an?(?! hour| day| week)(?= [a-z]{2}))(?:[:,]? |$)|[:,] ?)+| (?:for|on|at)$"
    ),
    vague=pattern(
        r"(?:\b(?:do|get|done|some ?thing|stuff|it|this|that|these|later|again|new|an?|the|item"
        r"|entry|event|task|reminder|to-?do|me|of|in a (?:bit|while))\b ?)*"
    ),
    needs_thought=pattern(
        r"[,;:?]|\. |\b(?:if|unless|when|whenever|before|after|until|each|every|it|them|these|those"
        r"|same|and|tasks|to-?dos|reminders|steps|priority|list|remind)\b"
    ),
    filler=pattern(
        rf"\b(?:the|my|our|an?|to|for|of|on|at|about|with|that|this|called|named|one|{TODO}|items?"
        r"|entry|any ?more)\b|'s\b"
    ),
    generic=pattern(rf"\b(?:{EVENT}|things?|stuff|plans|any\w*|scheduled|due|next|some\w*)\b"),
    it=pattern(rf"it|(?:that|this)(?: (?:one|item|{TODO}))?"),
    them=pattern(r"(?:(?:all|both) of )?(?:them|those|these)(?: all| both)?|both"),
    everything=pattern(r"\b(?:all|every ?thing)\b"),
    word_for_all="all",
    ordinal=pattern(
        rf"(?:the )?(?:number |no\. ?|#|item )?"
        rf"(?P<position>\d{{1,3}}|last|{ORDINALS.replace(' ', '|')})"
        rf"(?:st|nd|rd|th)?(?: (?:one|item|{TODO}))?"
    ),
    positions={word: n for n, word in enumerate(ORDINALS.split(), 1)} | {"last": -1},
    periods={
        "overdue": pattern(r"\b(?:overdue|past due)\b"),
        "this_week": pattern(r"\b(?:this|the|my) week\b"),
        "next_week": pattern(r"\bnext week\b"),
        "upcoming": pattern(r"\b(?:upcoming|coming up)\b"),
    },
    possessive=pattern(r"'s\b"),
    before_when=pattern(r"(?:^| )(?:back )?(?:(?:to|until|till|for|by) )?"),
    length=pattern(
        r"(?:another )?(?P<length>(?!next|this|every|in )(?:half an|[\w.-]+?) ?"
        r"(?:min(?:ute)?s?|h(?:ou)?rs?|(?<=[\d ])(?:[mh]|days?|weeks?|months?)))(?: later)?"
    ),
    after_length="in {}",
    yes=pattern(
        r"(?:(?:yes|yeah|yep|y|sure|ok(?:ay)?|please|do it|add it|go ahead|confirm|approve)[, ]*)+"
    ),
    no=pattern(r"(?:(?:no|nope|n|neither|none|cancel|never ?mind|forget it|thanks)[, ]*)+"),
)
