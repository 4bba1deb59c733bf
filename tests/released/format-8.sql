BEGIN TRANSACTION;
CREATE TABLE access (
    learner_key TEXT PRIMARY KEY,
    allowed INTEGER NOT NULL
, ts REAL NOT NULL DEFAULT 0) WITHOUT ROWID;
CREATE TABLE artifacts (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    attempt TEXT NOT NULL,
    text TEXT NOT NULL,
    context TEXT NOT NULL,
    correction TEXT,
    PRIMARY KEY (learner, skill, attempt)
) WITHOUT ROWID;
INSERT INTO "artifacts" VALUES(1,'e_en-past-tense','06b8533de647c7995e05','Yesterday I go to the park with my brother.','lesson:','Yesterday I went to the park with my brother.');
CREATE TABLE assignments (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    id TEXT NOT NULL,
    given REAL NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (learner, id)
);
INSERT INTO "assignments" VALUES(4,'f9773f6f7160',1803891606.0,'{"id":"f9773f6f7160","kind":"text","title":"read 我们都是学生。","given":1803891606.0,"due":"2027-03-08","course":"zh","subject":"我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。\n我们都是学生。","words":[]}');
INSERT INTO "assignments" VALUES(4,'49a509436355',1803891612.0,'{"id":"49a509436355","kind":"paper","title":"an HSK 1 practice paper","given":1803891612.0,"due":"2027-03-08","course":"zh","subject":"1 all","words":[]}');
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
INSERT INTO "attempts" VALUES(1,'06b8533de647c7995e05',1803891678.0,'{"mode":"lesson","evaluation":"rules","success":"What is the tastiest thing you have eaten this week?","scenario":"lesson:","language":"en"}','Yesterday I go to the park with my brother.',0,'wrong','{"grammatical": "wrong"}','{}');
CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    learner INTEGER REFERENCES learners ON DELETE SET NULL,
    ts REAL NOT NULL,
    service TEXT NOT NULL,
    amount REAL NOT NULL,
    detail TEXT NOT NULL
, held_for TEXT);
INSERT INTO "calls" VALUES(1,6,1803891606.0,'model',120.0,'{"task": "chat", "model": "test-model", "prompt_tokens": 100, "completion_tokens": 20, "outcome": "stop"}',NULL);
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
    speech TEXT, sentence TEXT NOT NULL DEFAULT '', translation TEXT NOT NULL DEFAULT '', note TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (learner, item)
) WITHOUT ROWID;
INSERT INTO "cards" VALUES(6,'w_02811cec0b73','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'呢','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_084b42f6e95e','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'二','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_12404a0b6381','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'在','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_13a58ec2074e','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'学生','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_193632bffe7b','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'喝','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_1b0542878c67','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'七','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_1be968f12524','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'书','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_1bf7ac688560','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'谢谢','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_1ca22981984a','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'哪儿','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_2313dbbb686a','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'不客气','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_2ab425e0c6b9','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'她','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_2c467d367392','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'八','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_2cd2507d65de','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'买','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_327b54d04f71','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'水','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_3a116815bc9d','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'个','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_3d7114281f5b','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'和','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_4247f1a43b82','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'坐','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_45f1364f08ae','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'妈妈','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_50537dab7650','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'苹果','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_50f5d65d5729','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'人','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_51a75f4634df','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'一','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_5a2362a20207','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'那','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_5ac1612110de','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'吗','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_5ba1e3c0eb63','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'会','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_61f43315f98a','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'看','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_65312c5c6c22','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'汉语','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_653b04330b75','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'喜欢','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_658605835bfc','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'也','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_670d9743542c','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'你好','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_6773310492a9','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'名字','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_677aad1a0ee4','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'朋友','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_6a7339bb7597','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'小','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_73cc81388c9b','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'对不起','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_754a9d5828d5','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'四','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_7d4ca7f48eff','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'大','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_7e005ba311f8','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'茶','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_88d5840fab77','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'请','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_8af2350cfd65','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'的','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_8b7b91e0001c','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'他','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_90ce0f66f094','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'有','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_975f35218ed8','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'要','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_99ae21ea6c39','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'去','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_a0c7716669b5','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'你','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_a4c3313deb18','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'三','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_a810bf845a30','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'猫','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_b02dfe2160c6','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'不','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_b5141d3d19e9','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'是','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_b70bb4acc048','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'我','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_b71852847d38','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'叫','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_bafe3b2ee79f','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'爱','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_bcacb40df81b','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'我们','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_c1b52e0e64a3','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'什么','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_c814805bc6d0','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'吃','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_c8ae97be80f3','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'家','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_c90a1cdb561d','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'再见','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_c9a31a3f670b','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'老师','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_c9b87f516a38','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'五','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_ccca74461399','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'说','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_cecd675a4c3c','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'狗','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_d409ab2ab3f8','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'这','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_d45ce71dd359','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'爸爸','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_dc6e2aafeb9e','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'学校','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_de07b5383874','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'六','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_df0d25193874','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'想','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_e233a13a49e5','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'米饭','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_e8b44a5169b8','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'没关系','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_f0e9521611bb','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'中国','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_f127804b9227','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'没有','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_f2b91797ea3a','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'很','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_f867f3417859','zh','review',1810612800.0,NULL,1.82635782124029088019e+09,'好','','','',1801299600.0,0,0,'[78.71799588267979, 2.1043313908464483, 740040, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
CREATE TABLE claims (
    id TEXT PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    status TEXT NOT NULL,
    due REAL NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "claims" VALUES('06b8533de647c7995e05.0',1,'e_en-past-tense','open',1803895278.0,'{"layer":"grammatical","start":12,"end":14,"evidence":"go","replacement":"went","reading":"","rule":"past-tense","why":"Use the past form of the verb for a time that is over.","hint":"When did this happen? Look at the verb.","skill":"past-tense","confidence":0.95,"authority":"verified","id":"06b8533de647c7995e05.0","attempt":"06b8533de647c7995e05","skill_id":"e_en-past-tense","language":"en","task":"What is the tastiest thing you have eaten this week?","answer":"Yesterday I go to the park with my brother.","ts":1803891678.0,"status":"open","next_action":"repair, then a re-test","validation_task":"produce:e_en-past-tense","practising":false}');
CREATE TABLE content (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    type TEXT NOT NULL,
    key TEXT NOT NULL,
    ts REAL NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (learner, type, key)
);
CREATE TABLE conversation (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    ts REAL NOT NULL,
    said TEXT NOT NULL,
    reply TEXT NOT NULL
);
INSERT INTO "conversation" VALUES(1,6,1803891606.0,'/chat food','Let''s chat for 8 turns. Type or speak; corrections come at the end.
Try to use:
在 zài: to be at; in; at
学生 xuéshēng: student
喝 hē: to drink

你好吗？
Nǐhǎo ma?
[Translate] [Finish]');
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
INSERT INTO "events" VALUES(1,2,1803891606.0,'content_served',NULL,NULL,'{"content":"scenario","scenario":"cafe","modality":"mixed"}');
INSERT INTO "events" VALUES(2,2,1803891606.0,'exposure',NULL,NULL,'{"items":["w_b70bb4acc048"],"modality":"reading"}');
INSERT INTO "events" VALUES(3,3,1803891606.0,'content_served',NULL,NULL,'{"content":"unit text","modality":"mixed"}');
INSERT INTO "events" VALUES(4,3,1803891606.0,'exposure',NULL,NULL,'{"items":["w_a0c7716669b5","w_670d9743542c","w_b71852847d38","w_f3cf3500e95b","w_2f34b28f7de0","w_b70bb4acc048"],"modality":"reading"}');
INSERT INTO "events" VALUES(5,4,1803891618.0,'exposure',NULL,NULL,'{"items":["w_bcacb40df81b","w_7eabb36ba1ab","w_b5141d3d19e9","w_13a58ec2074e"],"modality":"reading"}');
INSERT INTO "events" VALUES(6,4,1803891618.0,'exposure',NULL,NULL,'{"items":[],"modality":"reading"}');
INSERT INTO "events" VALUES(7,4,1803891618.0,'content_served',NULL,NULL,'{"content":"page","modality":"reading","text_id":1}');
INSERT INTO "events" VALUES(8,4,1803891624.0,'exposure',NULL,NULL,'{"items":["w_bcacb40df81b","w_7eabb36ba1ab","w_b5141d3d19e9","w_13a58ec2074e"],"modality":"reading"}');
INSERT INTO "events" VALUES(9,4,1803891624.0,'exposure',NULL,NULL,'{"items":[],"modality":"reading"}');
INSERT INTO "events" VALUES(10,4,1803891624.0,'content_served',NULL,NULL,'{"content":"page","modality":"reading","text_id":1}');
INSERT INTO "events" VALUES(291,6,1803891606.0,'content_served',NULL,NULL,'{"content":"chat","modality":"mixed"}');
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    update_id TEXT NOT NULL UNIQUE,
    learner_key TEXT,
    payload TEXT,
    received REAL NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "inbox" VALUES(1,'notice:7158770642752507991',NULL,NULL,1803891606.0,0);
INSERT INTO "inbox" VALUES(2,'notice:1044646472456032271',NULL,NULL,1803891612.0,0);
CREATE TABLE invites (
    code_hash TEXT PRIMARY KEY,
    expires REAL NOT NULL
, people INTEGER NOT NULL DEFAULT 1) WITHOUT ROWID;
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
INSERT INTO "learners" VALUES(1,'english','','{"course":"en","age":13}','{"activity":{"name":"english","id":"06b8533a2d90f7964d02","clock":{"last":1803891678.0,"seconds":60.0,"words":{"warm-up":[9,35]}},"talk":{"script":{"topic":"","topics":{},"asked":["what is the tastiest thing you have eaten this week ","what is the story there "],"rotation":["example","feeling","compare","imagine","detail","advice","change"],"subjects":["your brother"],"said":["Hi! Get comfortable, and we''ll start with something easy.","There we say {sentence}"]},"turns":1,"short_run":0,"at_ease":1,"last_recast":1,"followed_up":true,"summed_up":false,"words":[],"slips":[{"skill":"e_en-past-tense","rule":"past-tense","wrong":"I go","right":"I went","why":"Use the past form of the verb for a time that is over.","turn":1,"retested":false,"clause":"Yesterday I go to the park with my brother"}],"retesting":null,"quotes":[[1,""]],"shortest":[[1,"Yesterday I go to the park with my brother"]],"own_subject":"","own_questions_left":0,"topic_set":"","words_used":[],"words_asked_again":[],"suggestions":[],"model_was_asked":false,"written":null},"question":"What''s the story there?","heard":""},"step":766775,"prompt":{"text":"There we say \"I went\", not \"I go\". You mentioned your brother. What''s the story there?","role":"question","spans":[],"buttons":[],"long":false,"replaces":false},"asked_at":1803891678.0,"expecting":{"at":1803891678.0,"buttons":[],"command":"","takes":"words","is_caring":false},"last_button":["",1803891678.0],"forget_offered":0,"corrected":"06b8533de647c7995e05","shown":{},"subject":"","mood_at":0.0,"plan":[],"closings":["dcce95","904643"],"studied":[740041,60.0],"off_on":{}}',4,'[]',1803891606.0,1803891678.0,NULL,0,0);
INSERT INTO "learners" VALUES(2,'scenario','','{}','{"activity":{"name":"scenario","tasks":[{"task":"teach","text":"Coming up:\n我 wǒ: I; me","skills":["w_b70bb4acc048"],"waits":true,"audio":null,"spoken":"","voice":"","buttons":[],"long":false},{"task":"teach","text":"Me: 你好！你想喝什么？\nNǐhǎo! Nǐ xiǎng hē shénme?\nHello! What would you like to drink?","skills":[],"waits":false,"audio":null,"spoken":"你好！你想喝什么？","voice":"","buttons":[],"long":false},{"task":"teach","text":"You''ll need:\n要 yào: to want; to need; to be going to\n水 shuǐ: water","skills":["w_975f35218ed8","w_327b54d04f71"],"waits":false,"audio":null,"spoken":"","voice":"","buttons":[],"long":false},{"task":"produce","mode":"scenario","lead":"","cue":"Your turn: Order some water.","target":{"answer":"我要水。","accept":["*水* & !*(水果|奶茶|水饺|汽水)*"],"grammar":"yao-want","language":"zh"},"skill":"","hint":"Start with who wants it, then name the drink.","closing":"","scenario":"cafe","given":"你好！你想喝什么？ 我 要 水","transfer":"recombine","modelled":false,"rung":0,"tried":[],"partner":"你好！你想喝什么？","last_word":"","dictated_by":"","suggestion":"","assisted":false,"held_back":[]}],"right":0,"judged":0,"seconds":0.0,"longest":660.0,"to_drill":"","card":{"id":"cafe","title":"At the café","language":"zh","level":1,"setting":"cafe","keywords":["order","drink","tea","cafe","coffee shop"],"learner":"a customer","partner":"the server","goal":"Order a drink and something to eat, and ask the price.","culture":"Short orders are normal, and hot water is an everyday drink.","inputs":["text","voice"],"variations":{"drink":[["茶","tea"],["牛奶","milk"],["水","water"]],"food":[["面包","bread"],["包子","steamed buns"],["鸡蛋","eggs"]],"cost":[["十","ten"],["十五","fifteen"],["二十","twenty"]]},"sets":{"others":"咖啡|可乐|果汁|茶|牛奶|水|豆浆","price":"多少钱|几块|几元|多少块|多少元|多钱|怎么卖|价格|价钱|什么价|多贵|一共多少|付多少|给你多少","quit":"算了|不要了|不用了|不买|不想买|不去了|不想去了","yes":"好|行|可以|对|是|嗯|当然|没问题|太好了|那好|那行|那也行|也行|也好|也可以","no":"不行|不可以|不好|不要|不是|不对|对不起|不能|不去|不买|不想|不了|没有|没带|好贵|太贵"},"steps":[{"id":"order","says":[["你好！你想喝什么？","Hello! What would you like to drink?"],["你好！你要喝什么？","Hello! What do you want to drink?"]],"task":"Order some {drink}.","answer":"我要{drink}。","accept":["*{drink}* & !*(水果|奶茶|水饺|汽水)*"],"grammar":"yao-want","hint":"Start with who wants it, then name the drink.","next":"hot","stuck":"menu","branches":[{"accept":["*{others}*"],"example":"我要咖啡。","next":"menu"},{"accept":["*(不想喝|不喝|不要|{quit})*"],"example":"我不想喝。","next":"left"}]},{"id":"menu","says":[["我们有茶、水和牛奶。你想喝什么？","We have tea, water and milk. What would you like?"],["茶、水、牛奶，你要哪个？","Tea, water or milk: which do you want?"]],"task":"The server is not sure of your order. Say that you would like {drink}.","answer":"我想喝{drink}。","accept":["*{drink}* & !*(水果|奶茶|水饺|汽水)*"],"grammar":"xiang-want","hint":"Pick your drink from the server''s list and say that you would like it.","next":"hot","stuck":"","branches":[{"accept":["*{others}*"],"example":"我要咖啡。","next":"wrong"}]},{"id":"hot","says":[["要热的吗？","Do you want it hot?"],["你要热的，对吗？","You want it hot, right?"]],"task":"Say that you want it hot.","answer":"我要热的。","accept":["*热* & !*(太热|很热|不要热|不热)*","{yes}* & !*{no}* & !*(冷|冰|凉)*","[我]要[的][谢谢]"],"grammar":"yao-want","hint":"Borrow the describing word from the question.","next":"food","stuck":"","branches":[]},{"id":"food","says":[["你想吃什么？","What would you like to eat?"],["好。你要吃什么？","OK. What do you want to eat?"]],"task":"Ask for some {food}.","answer":"我想吃{food}。","accept":["*{food}*"],"grammar":"xiang-want","hint":"Say that you would like to eat it.","next":"price","stuck":"","branches":[]},{"id":"price","says":[["好的，{drink}和{food}。","OK, {drink} and {food}."],["这是你的{drink}和{food}。","Here are your {drink} and {food}."]],"task":"Ask how much it costs.","answer":"多少钱？","accept":["*{price}*","*(买单|结账|付钱)*","*多少[啊|呢]"],"grammar":"duoshao-how-much","hint":"Put the question word for amounts before the word for money.","next":"thanks","stuck":"","branches":[]},{"id":"thanks","says":[["{cost}块。","That''s {cost} yuan."],["{cost}块钱，谢谢。","That''s {cost} yuan, thank you."]],"task":"Hand over the money, and say something as you do.","answer":"给你钱。","accept":["*(给|谢|这是*(钱|块|元)|钱在这)* & !*给我*","*{cost}(块|元)*","好[的]","*(扫码|刷卡|微信|支付宝|请收)*","(钱|在这里)"],"grammar":"","hint":"Use the verb for giving, then who gets it.","next":"done","stuck":"","branches":[{"accept":["*(没[有][带]钱|太贵|{quit})*"],"example":"我没有钱。","next":"left"}]}],"endings":{"done":{"success":true,"says":["谢谢，再见！","Thank you, goodbye!"],"note":"You got your {drink} and {food}."},"left":{"success":false,"says":["没关系，再见。","Never mind. Goodbye."],"note":"You left without a drink."},"wrong":{"success":false,"says":["对不起，这个今天没有了。","Sorry, that has run out today."],"note":"You asked for something else and never got your {drink}."}}},"values":{"drink":["水","water"],"food":["面包","bread"],"cost":["十五","fifteen"]},"place":"order","last_said":"","taught":["我","要","水"],"steps":0,"unaided":0},"step":517293,"prompt":{"text":"Coming up:\n我 wǒ: I; me\n\nSay it aloud, then tap Next.","role":"question","spans":[],"buttons":[["Next","517293:next"]],"long":false,"replaces":false},"asked_at":1803891606.0,"expecting":{"at":1803891606.0,"buttons":[["Next","517293:next"],["Other scenes","/scenario list"]],"command":"","takes":"words","is_caring":false},"last_button":["",1803891606.0],"forget_offered":0,"corrected":"","shown":{},"subject":"","mood_at":0.0,"plan":[],"closings":[],"studied":[0,0.0],"off_on":{}}',1,'[]',1803891606.0,1803891606.0,NULL,0,0);
INSERT INTO "learners" VALUES(3,'path','','{"unit":"hello"}','{"activity":{"name":"path","tasks":[{"task":"choice","mode":"text","question":"What does Anna tell him?","labels":["Her age","Her name","That she is tired"],"typed":[["Her age"],["Her name"],["That she is tired"]],"right":1,"explanation":"Her name\nAnna: 我叫安娜。\nWǒ jiào Ānnà.\nI''m called Anna.","skill":"","layer":"grammatical","audio":"","helped":false,"voice":"","unheard":"","words":["w_b71852847d38","w_f3cf3500e95b","w_b70bb4acc048"],"replaces_cards":false,"line":""},{"task":"meet","item":"w_670d9743542c","twice":false,"english":null,"met_in":"安娜，你好！\nĀnnà, nǐhǎo!\nHello, Anna!"},{"task":"meet","item":"w_b70bb4acc048","twice":false,"english":null,"met_in":"我叫安娜。\nWǒ jiào Ānnà.\nI''m called Anna."},{"task":"meet","item":"w_b71852847d38","twice":false,"english":null,"met_in":"我叫安娜。\nWǒ jiào Ānnà.\nI''m called Anna."},{"task":"meet","item":"w_a0c7716669b5","twice":false,"english":null,"met_in":"我叫小川。你叫……\nWǒ jiào Xiǎochuān. Nǐ jiào……\nI''m called Xiaochuan. And you are called…"}],"right":0,"judged":0,"seconds":0.0,"longest":86400.0,"to_drill":"","topic":"","more_words":[],"is_first":false,"unit":"hello","steps":["words 0"],"untested":[],"missed":[],"questions":0},"step":54559,"prompt":{"text":"What does Anna tell him?","role":"question","spans":[],"buttons":[["Her age","54559:pick 0"],["Her name","54559:pick 1"],["That she is tired","54559:pick 2"]],"long":true,"replaces":false},"asked_at":1803891606.0,"expecting":{"at":1803891606.0,"buttons":[["Her age","54559:pick 0"],["Her name","54559:pick 1"],["That she is tired","54559:pick 2"],["Translation","/path english hello 0"]],"command":"","takes":"words","is_caring":false},"last_button":["",1803891606.0],"forget_offered":0,"corrected":"","shown":{"fa32589f":1803891606.0,"7464e97f":1803891606.0,"916b70a8":1803891606.0},"subject":"","mood_at":0.0,"plan":[["Continue","/continue"]],"closings":[],"studied":[0,0.0],"off_on":{}}',1,'[]',1803891606.0,1803891606.0,NULL,0,0);
INSERT INTO "learners" VALUES(4,'reader','','{}','{"step":412,"asked_at":0.0,"expecting":{"at":1803891624.0,"buttons":[["+ 我们","/page 1 2 add w_bcacb40df81b"],["+ 都","/page 1 2 add w_7eabb36ba1ab"],["+ 是","/page 1 2 add w_b5141d3d19e9"],["+ 学生","/page 1 2 add w_13a58ec2074e"],["Pinyin","/page 1 2 pinyin"],["Sentences","/page 1 2 sentences"],["Back","/page 1 1"],["Next","/page 1 3"]],"command":"","takes":"words","is_caring":false},"last_button":["/page 1 2",1803891624.0],"forget_offered":0,"corrected":"","shown":{"ce3cf922":1803891624.0},"subject":"","mood_at":0.0,"plan":[["Continue","/continue"]],"closings":["2a6fe5","d9d949","d2405f"],"studied":[0,0.0],"off_on":{}}',6,'[]',1803891606.0,1803891624.0,NULL,0,0);
INSERT INTO "learners" VALUES(5,'teacher','','{}','{"step":97178,"asked_at":0.0,"expecting":{"at":1803891612.0,"buttons":[["Who has done it","/assign #49a509436355"]],"command":"","takes":"words","is_caring":false},"last_button":["",1803891612.0],"forget_offered":0,"corrected":"","shown":{"ce3cf922":1803891606.0},"subject":"","mood_at":0.0,"plan":[],"closings":["d2405f"],"studied":[0,0.0],"off_on":{}}',2,'[]',1803891606.0,1803891612.0,NULL,0,0);
INSERT INTO "learners" VALUES(6,'chat','','{}','{"activity":{"name":"chat","topic":"food","exchanges":8,"targets":["在","学生","喝"],"used":[],"turns":0,"line":["你好吗？","How are you?"],"tally":[2,0],"new_words":[],"own_words":[],"slips":[]},"step":68590,"prompt":{"text":"你好吗？\nNǐhǎo ma?","role":"question","spans":[],"buttons":[["Translate","68590:hint"],["Finish","68590:finish"]],"long":false,"replaces":false},"asked_at":1803891606.0,"expecting":{"at":1803891606.0,"buttons":[["Translate","68590:hint"],["Finish","68590:finish"]],"command":"","takes":"words","is_caring":false},"last_button":["",1803891606.0],"forget_offered":0,"corrected":"","shown":{"be10ea8c":1803891606.0},"subject":"","mood_at":0.0,"plan":[],"closings":[],"studied":[0,0.0],"off_on":{}}',1,'[]',1803891600.0,1803891606.0,NULL,0,0);
CREATE TABLE lesson_lines (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    ts REAL NOT NULL,
    phase TEXT NOT NULL,
    speaker TEXT NOT NULL,
    text TEXT NOT NULL
);
INSERT INTO "lesson_lines" VALUES(1,1,'06b8533a2d90f7964d02',1803891618.0,'warm-up','tutor','Hi! Get comfortable, and we''ll start with something easy. What is the tastiest thing you have eaten this week?');
INSERT INTO "lesson_lines" VALUES(2,1,'06b8533a2d90f7964d02',1803891678.0,'warm-up','learner','Yesterday I go to the park with my brother.');
INSERT INTO "lesson_lines" VALUES(3,1,'06b8533a2d90f7964d02',1803891678.0,'warm-up','tutor','There we say "I went", not "I go". You mentioned your brother. What''s the story there?');
CREATE TABLE lessons (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    id TEXT NOT NULL,
    ts REAL NOT NULL,
    summary TEXT,
    PRIMARY KEY (learner, id)
);
INSERT INTO "lessons" VALUES(1,'06b8533a2d90f7964d02',1803891618.0,NULL);
CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    ts REAL NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (learner, text)
);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner_key TEXT NOT NULL,
    payload TEXT NOT NULL
);
CREATE TABLE pages (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    text INTEGER NOT NULL,
    number INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (learner, text, number)
) WITHOUT ROWID;
INSERT INTO "pages" VALUES(4,1,1,'我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
');
INSERT INTO "pages" VALUES(4,1,2,'我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
');
INSERT INTO "pages" VALUES(4,1,3,'我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。
我们都是学生。');
CREATE TABLE path_steps (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    unit TEXT NOT NULL,
    step TEXT NOT NULL,
    ts REAL NOT NULL,
    PRIMARY KEY (learner, unit, step)
) WITHOUT ROWID;
INSERT INTO "path_steps" VALUES(3,'hello','text 0',1803891606.0);
CREATE TABLE skill_states (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    state TEXT NOT NULL,
    ts REAL NOT NULL,
    PRIMARY KEY (learner, skill)
) WITHOUT ROWID;
INSERT INTO "skill_states" VALUES(1,'e_en-past-tense','seen',1803891678.0);
INSERT INTO "skill_states" VALUES(2,'w_b70bb4acc048','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(3,'w_2f34b28f7de0','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(3,'w_670d9743542c','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(3,'w_a0c7716669b5','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(3,'w_b70bb4acc048','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(3,'w_b71852847d38','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(3,'w_f3cf3500e95b','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(4,'w_13a58ec2074e','seen',1803891618.0);
INSERT INTO "skill_states" VALUES(4,'w_7eabb36ba1ab','seen',1803891618.0);
INSERT INTO "skill_states" VALUES(4,'w_b5141d3d19e9','seen',1803891618.0);
INSERT INTO "skill_states" VALUES(4,'w_bcacb40df81b','seen',1803891618.0);
CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    digest TEXT NOT NULL,
    course TEXT NOT NULL,
    title TEXT NOT NULL,
    pages INTEGER NOT NULL,
    place INTEGER NOT NULL,
    opened REAL NOT NULL,
    names TEXT NOT NULL,
    counts TEXT NOT NULL,
    UNIQUE (learner, course, digest)
);
INSERT INTO "texts" VALUES(1,4,'a2a9ee009e3ec07c3bfa804f','zh','我们都是学生',3,2,1803891624.0,'{}','{"我们": 30, "都": 30, "是": 30, "学生": 30}');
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
INSERT INTO "validations" VALUES(1,1,'e_en-past-tense','06b8533de647c7995e05','06b8533de647c7995e05.0',1803891678.0,0,1,0,'substitute','lesson:','f1c0a173');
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
CREATE INDEX conversation_by_learner ON conversation (learner);
CREATE INDEX claims_practised ON claims (learner, due) WHERE json_extract(body, '$.practising');
CREATE INDEX assignments_by_id ON assignments (id);
CREATE INDEX calls_held ON calls (held_for) WHERE held_for IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('learners',6);
INSERT INTO "sqlite_sequence" VALUES('events',291);
INSERT INTO "sqlite_sequence" VALUES('inbox',2);
INSERT INTO "sqlite_sequence" VALUES('outbox',2);
INSERT INTO "sqlite_sequence" VALUES('texts',1);
COMMIT;
PRAGMA user_version = 8;
PRAGMA application_id = 1500071017;
