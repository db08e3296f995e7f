"""Why a rule is refused, in each language."""

MESSAGES = {
    "too_long": {
        "en": "A repeat rule can be at most {most} characters long.",
        "zh-hans": "重复规则最多{most}个字符。",
    },
    "malformed": {
        "en": "A repeat rule is made of NAME=VALUE parts, such as FREQ=WEEKLY;BYDAY=TU.",
        "zh-hans": "重复规则应由“名称=值”组成，例如 FREQ=WEEKLY;BYDAY=TU。",
    },
    "no_frequency": {
        "en": "A repeat rule needs a FREQ, such as FREQ=DAILY.",
        "zh-hans": "重复规则缺少 FREQ，例如 FREQ=DAILY。",
    },
    "unknown_part": {
        "en": "{part} is not supported in a repeat rule.",
        "zh-hans": "重复规则不支持 {part}。",
    },
    "duplicate_part": {
        "en": "{part} appears more than once in the repeat rule.",
        "zh-hans": "重复规则中 {part} 出现了不止一次。",
    },
    "bad_value": {
        "en": "{part} must be {allowed}.",
        "zh-hans": "{part} 的取值应为 {allowed}。",
    },
    "conflict": {
        "en": "{part} cannot be used with {other}.",
        "zh-hans": "{part} 不能与 {other} 同时使用。",
    },
    "too_often": {
        "en": "A to-do cannot repeat more often than every five minutes.",
        "zh-hans": "重复间隔不能短于5分钟。",
    },
    "no_such_day": {
        "en": "This rule never fires on day {day}: its month has no such day.",
        "zh-hans": "所选月份没有第{day}天，这一天永远不会触发。",
    },
    "never": {
        "en": "This rule never fires: nothing matches it between its start and its end.",
        "zh-hans": "这条重复规则永远不会触发：从开始到结束都没有符合的时间。",
    },
    "needs_time": {
        "en": "This rule needs a due time, not only a date.",
        "zh-hans": "这条重复规则需要具体时间，不能只有日期。",
    },
    "bad_start": {
        "en": "A repeat must start between the years {first} and {last}.",
        "zh-hans": "重复的开始时间应在{first}年至{last}年之间。",
    },
}


class RuleError(ValueError):
    """A rule that cannot be used. `cause` is a key of MESSAGES."""

    def __init__(self, cause: str, **details: object) -> None:
        super().__init__(cause)
        self.cause = cause
        self.details = details

    def __str__(self) -> str:
        return self.message("en")

    def message(self, language: str) -> str:
        wordings = MESSAGES[self.cause]
        return wordings.get(language, wordings["en"]).format(**self.details)
