BEGIN TRANSACTION;
CREATE TABLE access (
    learner_key TEXT PRIMARY KEY,
    allowed INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE artifacts (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    attempt TEXT NOT NULL,
    text TEXT NOT NULL,
    context TEXT NOT NULL,
    correction TEXT,
    PRIMARY KEY (learner, skill, attempt)
) WITHOUT ROWID;
INSERT INTO "artifacts" VALUES(6,'e_en-very-verb','06b85339c810d652030c','I very like my cat','lesson:','I really like my cat');
CREATE TABLE attempts (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    id TEXT NOT NULL,
    ts REAL NOT NULL,
    contract TEXT NOT NULL,
    answer TEXT NOT NULL,
    help INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    layers TEXT NOT NULL,
    evidence TEXT NOT NULL,
    PRIMARY KEY (learner, id)
);
INSERT INTO "attempts" VALUES(1,'06b8533ae56b4e5ee386',1803891630.0,'{"mode":"card:meaning","target_skill":"w_670d9743542c","expected_output":"你好","evaluation":"dictionary","success":"the word, unaided"}','hello',1,'right','{"lexical": "right"}','{}');
INSERT INTO "attempts" VALUES(4,'06b85339c3604e2d72df',1803891612.0,'{"mode":"scenario","expected_output":"老师好！","evaluation":"patterns and rules","success":"Your turn: Greet the teacher.","scenario":"greetings"}','老师好',0,'right','{"lexical": "right", "grammatical": "right", "syntactic": "right"}','{}');
INSERT INTO "attempts" VALUES(6,'06b85339c810d652030c',1803891612.0,'{"mode":"lesson","evaluation":"rules","success":"What small thing are you proud of this week?","scenario":"lesson:","language":"en"}','I very like my cat',0,'wrong','{"syntactic": "wrong"}','{}');
CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    learner INTEGER REFERENCES learners ON DELETE SET NULL,
    ts REAL NOT NULL,
    service TEXT NOT NULL,
    amount REAL NOT NULL,
    detail TEXT NOT NULL
);
CREATE TABLE cards (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    item TEXT NOT NULL,
    course TEXT NOT NULL,
    queue TEXT NOT NULL,
    recall_due REAL,
    speech_due REAL,
    known_until REAL,
    text TEXT NOT NULL,
    category TEXT NOT NULL,
    reading TEXT NOT NULL,
    gloss TEXT NOT NULL,
    added REAL NOT NULL,
    buried INTEGER NOT NULL,
    declared INTEGER NOT NULL,
    recall TEXT,
    speech TEXT,
    PRIMARY KEY (learner, item)
) WITHOUT ROWID;
INSERT INTO "cards" VALUES(1,'w_670d9743542c','zh','review',1803927600.0,NULL,NULL,'你好','','','',1803891612.0,0,0,'[1.2931, 5.112170705601056, 740041, 740041, 1, 0, [2]]',NULL);
INSERT INTO "cards" VALUES(1,'w_b70bb4acc048','zh','new',1803891618.0,NULL,NULL,'我','','','',1803891618.0,0,0,NULL,NULL);
CREATE TABLE claims (
    id TEXT PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    status TEXT NOT NULL,
    due REAL NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "claims" VALUES('06b85339c810d652030c.0',6,'e_en-very-verb','open',1803895212.0,'{"layer":"syntactic","start":2,"end":6,"evidence":"very","replacement":"really","rule":"very-verb","why":"\"Very\" cannot go before a verb; use \"really\", or put \"very much\" at the end.","hint":"Look at the word that makes the verb stronger.","skill":"very-verb","confidence":0.95,"authority":"verified","id":"06b85339c810d652030c.0","attempt":"06b85339c810d652030c","skill_id":"e_en-very-verb","language":"en","task":"What small thing are you proud of this week?","answer":"I very like my cat","ts":1803891612.0,"status":"open","next_action":"repair, then a re-test","validation_task":"produce:e_en-very-verb"}');
CREATE TABLE content (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    type TEXT NOT NULL,
    key TEXT NOT NULL,
    ts REAL NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (learner, type, key)
);
INSERT INTO "content" VALUES(5,'story','525d3f2b70f4',1803891606.0,'{"source":"lines","title":["","A few lines"],"lines":[["你好！","Hello!"],["谢谢！","Thank you!"]],"names":{},"glosses":{},"question":{"ask":["谢谢！","What does this mean?"],"answer":["Thank you!",""],"wrong":[["Hello!",""]]}}');
CREATE TABLE datasets (
    type TEXT NOT NULL,
    key TEXT NOT NULL,
    rank INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (type, key)
) WITHOUT ROWID;
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    ts REAL NOT NULL,
    type TEXT NOT NULL,
    item TEXT,
    subject TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1,1803891612.0,'content_served',NULL,NULL,'{"content":"round","modality":"mixed"}');
INSERT INTO "events" VALUES(2,1,1803891612.0,'card_added','w_670d9743542c',NULL,'{"course":"zh","text":"你好"}');
INSERT INTO "events" VALUES(3,1,1803891612.0,'exposure',NULL,NULL,'{"items":["w_670d9743542c"],"modality":"reading"}');
INSERT INTO "events" VALUES(4,1,1803891618.0,'card_added','w_b70bb4acc048',NULL,'{"course":"zh","text":"我"}');
INSERT INTO "events" VALUES(5,1,1803891618.0,'exposure',NULL,NULL,'{"items":["w_b70bb4acc048"],"modality":"reading"}');
INSERT INTO "events" VALUES(6,1,1803891630.0,'review','w_670d9743542c','06b8533ae56b4e5ee386','{"zone":"Asia/Tokyo","modality":"reading","recall":2,"capped":true}');
INSERT INTO "events" VALUES(7,2,1803891606.0,'content_served',NULL,NULL,'{"content":"phrase","text":"你好","modality":"reading"}');
INSERT INTO "events" VALUES(8,3,1803891606.0,'content_served',NULL,NULL,'{"content":"grammar","point":"mei-you","modality":"typing"}');
INSERT INTO "events" VALUES(9,3,1803891606.0,'exposure',NULL,NULL,'{"items":["g_375d11f30e6e"],"modality":"reading"}');
INSERT INTO "events" VALUES(10,3,1803891606.0,'exposure',NULL,NULL,'{"items":["w_b70bb4acc048"],"modality":"reading"}');
INSERT INTO "events" VALUES(11,3,1803891612.0,'exposure',NULL,NULL,'{"items":["w_f127804b9227","w_0eb863c78da3"],"modality":"reading"}');
INSERT INTO "events" VALUES(12,4,1803891606.0,'content_served',NULL,NULL,'{"content":"scenario","scenario":"greetings","modality":"mixed"}');
INSERT INTO "events" VALUES(13,4,1803891606.0,'exposure',NULL,NULL,'{"items":["w_c9a31a3f670b","w_f867f3417859"],"modality":"reading"}');
INSERT INTO "events" VALUES(14,4,1803891612.0,'exposure',NULL,NULL,'{"items":["w_b70bb4acc048","w_b71852847d38"],"modality":"reading"}');
INSERT INTO "events" VALUES(15,5,1803891606.0,'content_served',NULL,NULL,'{"content":"story","modality":"reading","key":"525d3f2b70f4","source":"lines","title":"","known_share":0.0}');
INSERT INTO "events" VALUES(16,5,1803891606.0,'exposure',NULL,NULL,'{"items":["w_670d9743542c","w_1bf7ac688560"],"modality":"reading"}');
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    update_id TEXT NOT NULL UNIQUE,
    learner_key TEXT,
    payload TEXT,
    received REAL NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE invites (
    code_hash TEXT PRIMARY KEY,
    expires REAL NOT NULL
) WITHOUT ROWID;
CREATE TABLE learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL DEFAULT '',
    preferences TEXT NOT NULL DEFAULT '{}',
    session TEXT NOT NULL DEFAULT '{}',
    version INTEGER NOT NULL DEFAULT 0,
    voice_levels TEXT NOT NULL DEFAULT '[]',
    created REAL NOT NULL,
    last_turn REAL,
    last_reminded REAL,
    reminders_ignored INTEGER NOT NULL DEFAULT 0,
    blocked INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "learners" VALUES(1,'review','','{"timezone":"Asia/Tokyo"}','{"activity":{"name":"review","tasks":[{"task":"card","item":"w_b70bb4acc048","kind":"meaning","first":true,"extra":false,"seen":false,"returns":0,"hints":0,"options":["everyone","they; them","I; me","we; us"]},{"task":"card","item":"w_670d9743542c","kind":"word","first":true,"extra":true,"seen":false,"returns":0,"hints":0,"options":[]},{"task":"card","item":"w_b70bb4acc048","kind":"word","first":true,"extra":true,"seen":false,"returns":0,"hints":0,"options":[]}],"right":1,"judged":1,"seconds":18.0},"step":926290,"prompt":{"text":"What does 我 wǒ mean?","buttons":[["everyone","926290:pick 0"],["they; them","926290:pick 1"],["I; me","926290:pick 2"],["we; us","926290:pick 3"],["Hint","926290:hint"],["Don''t know","926290:blank"],["Bury","926290:bury"]],"long":false},"asked_at":1803891630.0,"offered":[["everyone","926290:pick 0"],["they; them","926290:pick 1"],["I; me","926290:pick 2"],["we; us","926290:pick 3"],["Hint","926290:hint"],["Don''t know","926290:blank"],["Bury","926290:bury"]],"awaiting":"","last_button":["926289:pick 2",1803891630.0],"undo":{"attempt":"06b8533ae56b4e5ee386","what":"你好","task":{"task":"card","item":"w_670d9743542c","kind":"meaning","first":true,"extra":false,"seen":false,"returns":0,"hints":0,"options":["sorry","to see; to meet","hello","it doesn''t matter; that''s OK"]}},"corrected":"","shown":{}}',5,'[]',1803891606.0,1803891630.0,NULL,0,0);
INSERT INTO "learners" VALUES(2,'speak','','{}','{"activity":{"name":"speak","tasks":[{"task":"speak","item":"w_670d9743542c","text":"你好","reading":"ni3 hao3","gloss":"hello","tries":0}],"right":0,"judged":0,"seconds":0.0},"step":749728,"prompt":{"text":"Say it in a voice note.","buttons":[["Skip","749728:skip"]],"long":false},"asked_at":1803891606.0,"offered":[["Skip","749728:skip"]],"awaiting":"","last_button":["",1803891606.0],"corrected":"","shown":{}}',1,'[]',1803891606.0,1803891606.0,NULL,0,0);
INSERT INTO "learners" VALUES(3,'grammar','','{}','{"activity":{"name":"grammar","tasks":[{"task":"produce","mode":"drill","lead":"","cue":"In Mandarin: \"I don''t have money.\"","target":{"answer":"我没有钱。","accept":["我没[有]钱"],"grammar":"mei-you","language":"zh"},"skill":"g_375d11f30e6e","hint":"This verb has its own word for ''not''.","closing":"","scenario":"","given":"","transfer":"substitute","modelled":true,"rung":0,"tried":[]},{"task":"teach","text":"You''ll need:\n她 tā: she; her\n猫 māo: cat","skills":["w_2ab425e0c6b9","w_a810bf845a30"],"waits":false},{"task":"produce","mode":"drill","lead":"","cue":"In Mandarin: \"She doesn''t have a cat.\"","target":{"answer":"她没有猫。","accept":["(他|她)没[有][养][小]猫"],"grammar":"mei-you","language":"zh"},"skill":"g_375d11f30e6e","hint":"This verb has its own word for ''not''.","closing":"","scenario":"","given":"","transfer":"substitute","modelled":true,"rung":0,"tried":[]},{"task":"teach","text":"You''ll need:\n电脑 diànnǎo: computer","skills":["w_d48f1dcf88d2"],"waits":false},{"task":"produce","mode":"drill","lead":"","cue":"In Mandarin: \"I don''t have a computer.\"","target":{"answer":"我没有电脑。","accept":["我没[有]电脑"],"grammar":"mei-you","language":"zh"},"skill":"g_375d11f30e6e","hint":"This verb has its own word for ''not''.","closing":"","scenario":"","given":"","transfer":"substitute","modelled":true,"rung":0,"tried":[]},{"task":"choice","mode":"contrast","question":"1. 他没有书。 tā méiyǒu shū.\n2. 他不有书。 tā bù yǒu shū.\n\nWhich one is right?","labels":["他没有书。","他不有书。"],"typed":[["他没有书。"],["他不有书。"]],"right":0,"explanation":"Number 1. 有 (yǒu) always takes 没 (méi), never 不 (bù).","skill":"g_375d11f30e6e","layer":"grammatical","audio":""},{"task":"teach","text":"You''ll need:\n狗 gǒu: dog","skills":["w_cecd675a4c3c"],"waits":false},{"task":"produce","mode":"drill","lead":"Me: 你有狗吗？\nnǐ yǒu gǒu ma?\nDo you have a dog?","cue":"Your turn: Say that you don''t have a dog.","target":{"answer":"我没有狗。","accept":["[没有|不][我][也]没[有][养][小]狗*"],"grammar":"mei-you","language":"zh"},"skill":"g_375d11f30e6e","hint":"This verb has its own word for ''not''.","closing":"Me: 我也没有。\nwǒ yě méiyǒu.\nNor do I.","scenario":"","given":"","transfer":"recombine","modelled":false,"rung":0,"tried":[]}],"right":0,"judged":0,"seconds":6.0},"step":662780,"prompt":{"text":"In Mandarin: \"I don''t have money.\"","buttons":[["Hint","662780:hint"],["Show answer","662780:answer"]],"long":false},"asked_at":1803891612.0,"offered":[["Hint","662780:hint"],["Show answer","662780:answer"]],"awaiting":"","last_button":["",1803891612.0],"corrected":"","shown":{"0563a574":1803891606.0}}',2,'[]',1803891606.0,1803891612.0,NULL,0,0);
INSERT INTO "learners" VALUES(4,'scenario','','{}','{"activity":{"name":"scenario","tasks":[{"task":"produce","mode":"scenario","lead":"","cue":"Your turn: In this story you are Xiaomei. Tell the teacher your name.","target":{"answer":"我叫小美。","accept":["*小美*","*(我叫|名字是|名字叫)* & !*(什么|我叫|名字是|名字叫)"],"grammar":"jiao-name","language":"zh"},"skill":"","hint":"Start with yourself, then the verb for being called, then the name.","closing":"","scenario":"greetings","given":"你叫什么名字？ 我 叫","transfer":"recombine","modelled":false,"rung":0,"tried":[]}],"right":0,"judged":0,"seconds":0.0,"card":{"id":"greetings","title":"Saying hello","language":"zh","level":1,"setting":"school","keywords":["hello","greet","name","introduce","goodbye"],"learner":"a new pupil","partner":"the teacher","goal":"Greet your teacher, swap names and say goodbye.","culture":"Pupils call a teacher 老师, never by a first name.","inputs":["text","voice"],"variations":{"name":[["小月","Xiaoyue"],["小华","Xiaohua"],["小美","Xiaomei"]],"age":[["七","seven"],["八","eight"],["九","nine"]]},"sets":{"hello":"你好|你们好|老师好|早上好|上午好|下午好|晚上好|早安|老师早|嗨|哈喽","bye":"再见|拜拜|明天见|回头见|回见|再会|下次见|一会见"},"steps":[{"id":"hello","says":[["你好！","Hello!"],["你好！我是老师。","Hello! I am the teacher."]],"task":"Greet the teacher.","answer":"老师好！","accept":["*{hello}*","好","[老师]早[啊]"],"grammar":"","hint":"Say who you are greeting, then the word for ''good''.","next":"name","stuck":"","branches":[{"accept":["*{bye}*"],"example":"再见！","next":"left"}]},{"id":"name","says":[["你叫什么？","What are you called?"],["你叫什么名字？","What is your name?"]],"task":"In this story you are {name}. Tell the teacher your name.","answer":"我叫{name}。","accept":["*{name}*","*(我叫|名字是|名字叫)* & !*(什么|我叫|名字是|名字叫)"],"grammar":"jiao-name","hint":"Start with yourself, then the verb for being called, then the name.","next":"ask","stuck":"name-again","branches":[{"accept":["*(你好|什么|不知道|不懂)*"],"example":"你好！","next":"name-again"}]},{"id":"name-again","says":[["你叫大明吗？","Are you called Daming?"],["你是大明吗？","Are you Daming?"]],"task":"The teacher has your name wrong. Say that it is {name}.","answer":"不，我叫{name}。","accept":["*{name}* & !*(不叫|我不是){name}*","*(我叫|名字是|名字叫)* & !*(什么|我叫|名字是|名字叫) & !*大明"],"grammar":"jiao-name","hint":"Say no, then give your name as before.","next":"ask","stuck":"","branches":[{"accept":["(是|对|嗯)[的]","*(我叫|我是)大明"],"example":"是，我叫大明。","next":"wrong-name"}]},{"id":"ask","says":[["你好，{name}！","Hello, {name}!"],["{name}，你好！","Hello, {name}!"]],"task":"Ask the teacher''s name.","answer":"您叫什么名字？","accept":["*(叫什么|叫啥|什么名字|名字是什么|贵姓|姓什么|怎么称呼|你是谁|你的名字)*","*(你|老师|名字)呢"],"grammar":"shenme-what","hint":"Use the same verb as for your own name, with the question word after it.","next":"age","stuck":"","branches":[]},{"id":"age","says":[["我叫王月。你几岁？","I''m Wang Yue. How old are you?"],["我是王老师。你几岁？","I''m Ms Wang. How old are you?"]],"task":"In this story you are {age}. Tell the teacher your age.","answer":"我{age}岁。","accept":["*{age}* & !*(十{age}|{age}十|{age}百)*"],"grammar":"age","hint":"Yourself, the number, then the word for years of age. No verb is needed.","next":"bye","stuck":"","branches":[]},{"id":"bye","says":[["好，再见！","Good. Goodbye!"],["{name}，再见！","Goodbye, {name}!"]],"task":"Say goodbye to the teacher.","answer":"老师，再见！","accept":["*{bye}*","[老师]拜"],"grammar":"","hint":"The teacher has just said it: say it back.","next":"done","stuck":"","branches":[]}],"endings":{"done":{"success":true,"says":["明天见！","See you tomorrow!"],"note":"You met your teacher and swapped names."},"left":{"success":false,"says":["好，再见。","All right, goodbye."],"note":"You said goodbye instead of hello, so the chat ended."},"wrong-name":{"success":false,"says":["好，大明，再见！","All right, Daming, goodbye!"],"note":"The teacher now thinks that you are Daming, not {name}."}}},"values":{"name":["小美","Xiaomei"],"age":["九","nine"]},"place":"name","last_said":"老师好","taught":["老师","好","我","叫"],"steps":1,"unaided":1},"step":470440,"prompt":{"text":"Your turn: In this story you are Xiaomei. Tell the teacher your name.","buttons":[["Hint","470440:hint"],["Show answer","470440:answer"]],"long":false},"asked_at":1803891612.0,"offered":[["Hint","470440:hint"],["Show answer","470440:answer"]],"awaiting":"","last_button":["",1803891612.0],"undo":{"attempt":"06b85339c3604e2d72df","what":"that sentence"},"corrected":"","shown":{"9433697e":1803891606.0,"1ecb0a2d":1803891612.0}}',2,'[]',1803891606.0,1803891612.0,NULL,0,0);
INSERT INTO "learners" VALUES(5,'story','','{}','{"activity":{"name":"story","tasks":[{"task":"choice","mode":"story","question":"谢谢！\nxièxie!\nWhat does this mean?","labels":["Thank you!","Hello!"],"typed":[["Thank you!"],["Hello!"]],"right":0,"explanation":"Thank you!","skill":"","layer":"grammatical","audio":""}],"right":0,"judged":0,"seconds":0.0},"step":212508,"prompt":{"text":"谢谢！\nxièxie!\nWhat does this mean?","buttons":[["Thank you!","212508:pick 0"],["Hello!","212508:pick 1"]],"long":false},"asked_at":1803891606.0,"offered":[["Thank you!","212508:pick 0"],["Hello!","212508:pick 1"],["Pinyin","/reread 525d3f2b70f4 pinyin"],["Translation","/reread 525d3f2b70f4 english"],["Add the new words","/reread 525d3f2b70f4 add"]],"awaiting":"","last_button":["",1803891606.0],"corrected":"","shown":{}}',1,'[]',1803891606.0,1803891606.0,NULL,0,0);
INSERT INTO "learners" VALUES(6,'english','','{}','{"activity":{"name":"english","id":"06b85339644f9e2c79fe","clock":{"last":1803891612.0,"seconds":6.0,"words":{"warm-up":[5,37]}},"talk":{"script":{"topic":"","topics":{},"asked":["what small thing are you proud of this week ","why do you feel that way about your cat "],"rotation":["example","feeling","compare","imagine","detail","advice","change"],"subjects":["your cat"],"said":["Hello there! Let''s warm up your English.","Here''s a smoother way to say it: {sentence}"]},"turns":1,"short_run":0,"at_ease":1,"last_recast":1,"followed_up":true,"summed_up":false,"words":[],"slips":[{"skill":"e_en-very-verb","rule":"very-verb","wrong":"I very like my cat","right":"I really like my cat","why":"\"Very\" cannot go before a verb; use \"really\", or put \"very much\" at the end.","turn":1,"retested":false}],"retesting":null,"quotes":[[1,""]],"shortest":[[1,"I very like my cat"]]},"question":"Why do you feel that way about your cat?","heard":"","upset":false},"step":166933,"prompt":{"text":"Here''s a smoother way to say it: I really like my cat. Why do you feel that way about your cat?","buttons":[],"long":false},"asked_at":1803891612.0,"offered":[],"awaiting":"","last_button":["",1803891612.0],"corrected":"06b85339c810d652030c","shown":{}}',2,'[]',1803891606.0,1803891612.0,NULL,0,0);
CREATE TABLE lesson_lines (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    ts REAL NOT NULL,
    phase TEXT NOT NULL,
    speaker TEXT NOT NULL,
    text TEXT NOT NULL
);
INSERT INTO "lesson_lines" VALUES(1,6,'06b85339644f9e2c79fe',1803891606.0,'warm-up','tutor','Hello there! Let''s warm up your English. What small thing are you proud of this week?');
INSERT INTO "lesson_lines" VALUES(2,6,'06b85339644f9e2c79fe',1803891612.0,'warm-up','learner','I very like my cat');
INSERT INTO "lesson_lines" VALUES(3,6,'06b85339644f9e2c79fe',1803891612.0,'warm-up','tutor','Here''s a smoother way to say it: I really like my cat. Why do you feel that way about your cat?');
CREATE TABLE lessons (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    id TEXT NOT NULL,
    ts REAL NOT NULL,
    summary TEXT,
    PRIMARY KEY (learner, id)
);
INSERT INTO "lessons" VALUES(6,'06b85339644f9e2c79fe',1803891606.0,NULL);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner_key TEXT NOT NULL,
    payload TEXT NOT NULL
);
CREATE TABLE skill_states (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    state TEXT NOT NULL,
    ts REAL NOT NULL,
    PRIMARY KEY (learner, skill)
) WITHOUT ROWID;
INSERT INTO "skill_states" VALUES(1,'w_670d9743542c','partial',1803891630.0);
INSERT INTO "skill_states" VALUES(1,'w_b70bb4acc048','seen',1803891618.0);
INSERT INTO "skill_states" VALUES(3,'g_375d11f30e6e','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(3,'w_0eb863c78da3','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(3,'w_b70bb4acc048','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(3,'w_f127804b9227','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(4,'w_b70bb4acc048','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(4,'w_b71852847d38','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(4,'w_c9a31a3f670b','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(4,'w_f867f3417859','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(5,'w_1bf7ac688560','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(5,'w_670d9743542c','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(6,'e_en-very-verb','seen',1803891612.0);
CREATE TABLE validations (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    attempt TEXT NOT NULL,
    claim TEXT,
    ts REAL NOT NULL,
    passed INTEGER NOT NULL,
    produced INTEGER NOT NULL,
    help INTEGER NOT NULL,
    transfer TEXT NOT NULL,
    scenario TEXT NOT NULL,
    task TEXT NOT NULL
);
INSERT INTO "validations" VALUES(1,1,'w_670d9743542c','06b8533ae56b4e5ee386',NULL,1803891630.0,1,0,1,'substitute','','98c1eb4e');
INSERT INTO "validations" VALUES(2,6,'e_en-very-verb','06b85339c810d652030c','06b85339c810d652030c.0',1803891612.0,0,1,0,'substitute','lesson:','2095bc15');
CREATE INDEX inbox_waiting ON inbox (id) WHERE payload IS NOT NULL;
CREATE INDEX calls_by_time ON calls (service, ts, learner, amount);
CREATE INDEX events_by_item ON events (learner, item) WHERE item IS NOT NULL;
CREATE INDEX events_by_type ON events (learner, type, ts);
CREATE INDEX events_voiding ON events (subject) WHERE type IN ('void', 'restore');
CREATE INDEX cards_by_recall ON cards (learner, course, queue, recall_due);
CREATE INDEX cards_by_speech ON cards (learner, course, speech_due) WHERE speech_due IS NOT NULL AND NOT buried;
CREATE INDEX validations_by_skill ON validations (learner, skill);
CREATE INDEX claims_by_skill ON claims (learner, skill);
CREATE INDEX claims_open ON claims (learner, due) WHERE status = 'open';
CREATE INDEX claims_for_teacher ON claims (status, due) WHERE status IN ('pending', 'disputed');
CREATE INDEX lesson_lines_by_lesson ON lesson_lines (learner, lesson);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('learners',6);
INSERT INTO "sqlite_sequence" VALUES('events',16);
COMMIT;
PRAGMA application_id = 1500071017;
PRAGMA user_version = 4;
