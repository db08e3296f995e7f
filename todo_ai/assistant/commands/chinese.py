"""Chinese commands. The first shape that fits is taken."""

from todo_ai.assistant.commands.shapes import Guess, Language, Shape, pattern

WHAT = r"(?P<what>.+?)"
MAYBE_WHAT = r"[:：]? ?(?P<what>.*)"
OBJECT = rf"(?:把|将)?{WHAT}(?:给|都|也)?"
A_NEW = r"(?:一下|一?[个条项份张])?(?:新(?!闻)的?)?"
TODO = r"(?:待办(?:事项)?|任务|事项|提醒(?:事项)?)"
EVENT = r"(?:活动|事件|会议|预约|约会|安排|计划|行程|日程)"
LIST = (
    r"(?:清单|列表|名单|单子|(?<=购物|愿望)单|日历|日程表?|行程表?|备忘录"
    r"|待办(?:事项)?(?:清单|列表)?)"
)
NAME = r"(?:(?![在到从往把的个播放歌])\w){0,8}?"
PERIOD = (
    r"(?:今天|今晚|明天|后天|[这本下]?(?:周|星期)[一二三四五六日天]?|逾期|过期|即将到期|接下来)"
)
ASKS = r"(?:什么|啥|哪|几[点个号件项]|多少|有没有|是否|是不是|怎[么样]|如何|谁|何时|[吗呢]$)"
SHOW = (
    r"(?:显示|列出|列一下|查看|查询|查一?下|查查|检查|看看|看一?下|打开|告诉我"
    r"|读|念|展示|说说|描述)"
)
REMOVE = r"(?:删除|删掉|删去|删了|移除|去掉|去除)"
DROP = r"(?:取消|清除|清空|清理|清掉|擦除|抹掉|拿掉|移出|移走|丢掉|扔掉)"
DONE = r"(?:完成|做完|搞定|办完|做好|办好)"
ADD = r"(?:添加|新增|增加|加入|加上|新建|创建|插入|记下|记录|记一下)"
PUT = r"(?:添加|增加|加入|放入|列入|记录|标记|注明|安排|设置|保存|加|放|记|写|存|添)"
MOVE = r"(?:改期|推迟|延期|延后|顺延|推后)"
REMIND = r"(?:提醒(?:一下)?我|(?<=[钟时])催我|提醒一下|别忘[了记]|不要忘[了记]|^记得)"
NUMBER = r"[\d.零一二两三四五六七八九十百千万]+[%元块]?"
A_WHILE = (
    r"[\d一二两三四五六七八九十:：到至起从在以之前后今明本这下个周星期天日月号"
    r"晚早上午夜里间点半末开始小时分钟 -]{0,20}"
)

SHAPES = (
    # Quiet hours and the pause
    Shape(
        "hush",
        rf"{A_WHILE}(?:把|设置|设定|设|添加|开启|打开|关闭|关掉|取消|删除|修改)?{A_NEW}(?:我的)?"
        r"(?:免打扰|勿扰|安静时段).*",
    ),
    Shape(
        "hush",
        rf"{A_WHILE}先?(?:(?:暂停|恢复|停止|关闭|关掉|静音)(?:我的|所有|全部|的)*(?:提醒我?|通知)"
        rf"|都?(?:不要|别)再?(?:提醒|通知|打扰)我了?){A_WHILE}",
    ),
    Shape("none", r"(?:先|千万)?(?:不要|不用|别|不必|无需|不想)(?!忘|让我忘).*"),
    Shape("undo", r"(?:撤销|撤回|撤消)(?:一下|刚才的?|上一步|上一个)?(?:操作|修改)?"),
    Shape("next", r"我?(?:接下来|下一步|现在)我?(?:应该|该|要)?先?(?:做|干)点?(?:什么|啥)[好呢]?"),
    Shape("next", r"我?(?:应该|该)?先(?:做|干)(?:什么|啥|哪个)|我(?:应该|该)(?:做|干)(?:什么|啥)"),
    # After a colon or a space, a title may read like any command.
    Shape("add", rf"(?:{ADD}{A_NEW}|(?={TODO}[:：]))(?P<ours>{TODO})[:： ] ?{WHAT}"),
    # Reading
    Shape("lists", rf"(?:我有哪些|我有什么|{SHOW}我?的?所有的?)(?:清单|列表)"),
    Shape(
        "list",
        rf"{SHOW}?我?的?(?:所有|全部)?的?(?P<what>{PERIOD}?)的?我?还?(?:都?有(?:什么|哪些|啥))?"
        rf"(?:{TODO}(?:清单|列表)?|安排|日程|清单|事情?|要做的事?|要做什么)?",
        needs="ours",
    ),
    Shape("list", rf"{SHOW}?(?P<what>{PERIOD})的?(?:有(?:什么|哪些|啥))?"),
    Shape("list", rf"{SHOW}(?:我的)?(?P<list>{NAME})(?:清单|列表)"),
    Guess("find", rf"有没有{WHAT}|有(?!什么|啥|哪|任何)(?P<what2>.+)吗", needs="place"),
    Guess("list", rf"(?P<what>{SHOW}.*)", needs="ours"),
    Guess("list", rf"(?P<what>.*{ASKS}.*)", needs="ours"),
    Guess("find", rf"{WHAT}(?:是|在)?(?:什么时候|几点|哪天)"),
    Shape("none", rf"(?!.*提醒我(?:去|要|问|查|看)).*{ASKS}.*"),
    # Lists
    Shape("make_list", rf"(?:新建|创建|建立?){A_NEW}(?:清单|列表)(?:[:： ]|叫做?|名为){WHAT}"),
    Guess(
        "make_list",
        rf"(?:新建|创建|建立?|制作|做|列|添加|开始|生成|(?=一个新|新的)){A_NEW}"
        rf"(?P<what>{NAME}(?:的{NAME})??)的?(?:清单|列表)",
    ),
    Shape("delete_list", rf"{REMOVE}(?:我的|这个)?(?P<list>{NAME})的?(?:清单|列表)"),
    Shape("delete_list", rf"把(?:我的|这个)?(?P<list>{NAME})的?(?:清单|列表){REMOVE}了?"),
    Guess("delete_list", rf"我不想?需?要(?:这个)?(?P<list>{NAME})(?:清单|列表)了"),
    Guess("delete", rf"(?P<all>){DROP}(?:我的)?(?P<list>{NAME}){LIST}"),
    # Changing
    Shape("snooze", r"(?:稍后|等会儿?|待会儿?|过会儿?|晚点)再?提醒我?"),
    Shape("snooze", rf"(?:稍后提醒|暂缓|推迟提醒|延后提醒)(?!我){MAYBE_WHAT}"),
    Shape("snooze", rf"{OBJECT}(?:再|稍后)提醒我?(?:一次|一下)?"),
    Shape("snooze", rf"{OBJECT}的提醒(?:推迟|延后)(?P<what2>.*)"),
    Shape("add", r"(?P<ours>)(?P<what>(?:提醒我|记得|别忘了).*)"),
    Shape("none", r".*(?:没有?|未|不用|不要|别|不能|不)(?:完成|做完|搞定|删|取消|改|提醒).*"),
    Shape("add", rf"(?!{REMOVE}|{DROP}|.*[设建加个].{{0,3}}提醒)(?P<ours>)(?P<what>.+{REMIND}.*)"),
    Shape("complete", rf"{OBJECT}(?:标记|标|设置?)(?:为|成)?已?{DONE}了?"),
    Shape("complete", rf"我?(?:已经?|刚刚?)?(?:{DONE}|勾掉|划掉)了?{MAYBE_WHAT}"),
    Shape("complete", rf"{OBJECT}我?(?:(?:已经?)?{DONE}[了啦]|已完成|勾掉|划掉|打勾)"),
    Shape("move", rf"{MOVE}{WHAT}"),
    Shape(
        "move", rf"{OBJECT}(?:{MOVE}|往后推|(?:改|挪|移|推|调整?|换)(?=[到成为至在]))(?P<what2>.*)"
    ),
    Shape("delete", rf"{REMOVE}掉?{MAYBE_WHAT}"),
    Shape("delete", rf"{OBJECT}{REMOVE}[掉了]?"),
    Guess("delete", rf"{DROP}掉?{MAYBE_WHAT}"),
    Guess("delete", rf"{OBJECT}{DROP}[掉了]?"),
    Guess("delete", rf"我不想?需?要(?:{NAME}{LIST}[上里中]的?)?{WHAT}了", needs="ours"),
    # Adding
    Shape(
        "add", rf"(?:{ADD}|设置|设定|设|定|加|记|建){A_NEW}(?P<ours>{TODO})(?:提醒我)?{MAYBE_WHAT}"
    ),
    Shape("add", rf"(?:把|将){WHAT}{PUT}(?:上|进去|下来)?", needs="place"),
    Shape("add", rf"(?:{ADD}|{PUT}){A_NEW}{MAYBE_WHAT}", needs="place"),
    Guess(
        "add",
        rf"(?:[给为在把将]?{WHAT})??(?:给我|帮我)?(?:{ADD}|设置|设定|设|定|加|建立?|发)(?![置定建加]?[的过了])"
        rf"{A_NEW}(?P<what2>.*?)的?"
        r"(?P<ours>提醒|(?<=个)通知|待办)(?:提醒)?我?(?P<what3>.*)",
    ),
    Shape("add", rf"(?:添加|新增|记下|记一下|加一?[个条]){A_NEW}{MAYBE_WHAT}"),
    Guess(
        "add",
        rf"(?:[给为在]?{WHAT})??(?:{ADD}|设置|设定|安排|建立)(?![的过了]){A_NEW}"
        rf"(?P<what2>.*(?:{EVENT}|项目|[例的]会).*)",
    ),
    Shape("none", r".*(?:如果|要是|的话|有新).*通知我.*|.*叫我起床.*"),
    Guess(
        "add", rf"(?:把|将)?{WHAT}(?:设为|设置为|标记为|标为|加上|添加)(?P<what2>.+)", needs="date"
    ),
    Guess("add", rf"{WHAT}[,，]?(?:帮我)?(?:记一下|记下来?)"),
    Guess("add", r"(?P<what>.+叫我.+)", needs="date"),
    Guess("add", rf"(?:更新|编辑|修改)(?:我的)?(?P<list>{NAME}){LIST}"),
    Guess("add", rf"(?:{ADD}|安排|标记|记住){A_NEW}{WHAT}", needs="date"),
    Guess("add", r"(?P<what>.*提前.*通知我.*)", needs="date"),
    Guess("add", r"(?P<what>.*)通知我(?P<what2>.*)", needs="date"),
    Guess("add", rf"{WHAT}{PUT}{A_NEW}(?P<what2>.*)", needs="place"),
    Guess("add", rf"(?P<ours>)(?P<what>.*{REMIND}.*)|提醒(?P<what2>.+)"),
    # What is left
    Shape("find", rf"(?:查找|搜索|搜一下|找一下|找找|找到?|搜){WHAT}"),
    Guess("list", rf"(?P<what>.*(?:{SHOW}|查).*|.*(?:{LIST}|{TODO}|{EVENT}))", needs="ours"),
    Guess("find", rf"{SHOW}{WHAT}"),
    Guess("list", WHAT, needs="place"),
    Shape("none", r"(?:播放|你好|您好|谢谢|帮助|关掉|关闭).*"),
    Guess("offer", WHAT),
)

NUMERALS = "一二三四五六七八九十"

CHINESE = Language(
    shapes=SHAPES,
    courtesy=pattern(
        r"^(?:(?:嗨|嘿|你好(?=.)|请问|请你?(?![假客])|麻烦你?|帮我|帮忙|给我"
        r"|替我|为我|然后|那就)[,， ]?)+"
        r"|^(?:你?能不能|你?能否|你?可不可以|你?能够?|你?可以)(?:帮我|给我)?(?P<kept>.+?)吗?$"
        r"|[,， ]?(?:谢谢|好吗|好么|可以吗|行吗|吧|啊|呀)$"
    ),
    wish=pattern(r"^我(?:想要?|要|需要)你?(?!.*什么)"),
    place=pattern(
        rf"(?:(?P<source>从)|[在到往进至]|(?<=[加放列])入|(?<=删除|移除|取消|清除)"
        rf"|^(?!{REMOVE}|{DROP}|{SHOW}|{ADD}|我不)(?=\w{{0,7}}{LIST}(?:[上里中]|添?加)))"
        rf"(?:我的?|这个)?(?P<list>{NAME})的?{LIST}(?:[上里中内][面边]?的?|$|(?=[,，加添删移标记]))"
    ),
    bare_place=pattern(r"(?P<what>.+)到(?P<list>.+?)[里中]?"),
    general_list=pattern(rf"{TODO}|^我|这个|那个|当前|现在|所有|全部|整个|今天|^新$"),
    ours=pattern(
        rf"待办|任务|事项|(?<!播放)(?<!歌曲)(?<!联系人)(?:清单|列表)|购物单|日历|日程|行程|逾期|备忘"
        rf"|预约|约会|会议|开会|提醒(?!一?下?我)|(?:我|下一?个).{{0,12}}{EVENT}"
        rf"|^(?!.*(?:附近|周边|这里|当地|本地|发生|新闻|城|市)).*(?:[天周日午晚月]|最近).{{0,8}}"
        rf"(?:{EVENT}|(?:什么|啥|有)事)|我.{{0,6}}有(?:什么|啥|多少)?(?:事|空)"
        r"|要(?:做|干|办|买)(?:的|什么|啥|哪些)|的会(?!员)|聚会|(?:我|[爸妈哥姐弟妹])的?生日"
    ),
    elsewhere=pattern(
        r"闹钟|闹铃|计时|歌|音乐|播放|电台|播客|音量|亮度|收藏|最爱|联系人|通讯录|购物车|出租车"
        r"|邮箱|邮件地址|电子邮件|[封新的]邮件|新闻|一辆|火车票|这个人"
    ),
    other_adding=pattern(
        r"标签|子任务|备注|好友|^微信$|^[这那][张个首些段篇]|[到进](?:相册|群)"
        rf"|^{NUMBER}(?: ?(?:[和与跟加到、,，+]|加上) ?{NUMBER})+$"
    ),
    clause_break=pattern(r"(?:[,，;；。！？]|然后|并且|顺便|接着|另外|并|再(?=把|删|添加))+再?"),
    request=pattern(r"告诉我"),
    stray=pattern(r"^(?:关于|有关|给(?=[和与跟])|[:：,， ]|提醒我|的(?!士))+|的(?:提醒)?$"),
    vague=pattern(
        r"(?:[这那某一]|[个件条项些]|事情?|东西|项目|活动|提醒|待办|任务"
        r"|新|的|重复|做|它|在|时间|我)*"
    ),
    needs_thought=pattern(
        r"[,，;；、。？]|如果|要是|之[前后]|的时候|每个|这些|那些|它|几个|步骤|提醒"
    ),
    filler=pattern(rf"我[的在]?|[这那][个项条件]事?|{TODO}|项目|关于|的|了"),
    generic=pattern(rf"{EVENT}|要做|事情?|内容|东西|下一个|任何|(?<!\w)会$"),
    it=pattern(rf"它|(?:刚才)?[这那][个项条件](?:{TODO}|事|项目)?"),
    them=pattern(r"(?:它们|这些|那些|[这那]?两个)(?:全部|都)?都?|都"),
    everything=pattern(r"所有|全部|一切"),
    word_for_all="所有",
    ordinal=pattern(
        rf"(?:第|(?=最后|\d))(?P<position>\d{{1,3}}|[{NUMERALS}]|最后)一?[个项条件]?(?:{TODO}|事)?"
    ),
    positions={word: n for n, word in enumerate(NUMERALS, 1)} | {"最后": -1},
    periods={
        "overdue": pattern(r"逾期|过期"),
        "this_week": pattern(r"[这本]个?(?:周|星期|礼拜)(?![一二三四五六日天末])"),
        "next_week": pattern(r"下个?(?:周|星期|礼拜)(?![一二三四五六日天末])"),
        "upcoming": pattern(r"即将到期|接下来|即将"),
    },
    possessive=pattern("的"),
    before_when=pattern(r" ?[到至成为在]| |^|(?<=\D)(?=[\d半两])|(?<=[个它])"),
    length=pattern(rf"过?(?P<length>[\d{NUMERALS}两半]+个?半?(?:分钟|小时|天|周|星期|月))"),
    after_length="{}后",
    yes=pattern(r"(?:(?:是的?|好的?|对的?|嗯|行|可以|要|确认|确定|同意|添加|加上|吧|啊)[,， ]*)+"),
    no=pattern(r"(?:(?:不是?|不要|不用|都不是|算了|取消|否|了|吧|谢谢)[,， ]*)+"),
)
