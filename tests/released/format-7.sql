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
INSERT INTO "artifacts" VALUES(1,'g_d6f7d5eb857c','06b85339c253fb2c22db','我很好','chat',NULL);
INSERT INTO "artifacts" VALUES(3,'g_375d11f30e6e','06b8533966d65612c5d1','我不有书。','writing','我没有书。');
INSERT INTO "artifacts" VALUES(4,'e_en-past-tense','06b85339c3fff94cf001','Yesterday I go to the park and I very like my cat','lesson:','Yesterday I went to the park and I very like my cat');
CREATE TABLE assignments (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    id TEXT NOT NULL,
    given REAL NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (learner, id)
);
INSERT INTO "assignments" VALUES(6,'d44057f228eb',1803891606.0,'{"id":"d44057f228eb","kind":"words","title":"茶, 水, 米饭","given":1803891606.0,"due":"2027-03-08","course":"zh","subject":"","words":[["w_7e005ba311f8","茶","cha2","tea","茶","tea leaves/tea/tea plant","","n","food","杯壶",10498,7.28852777449993,true,1,1,1,17,false,""],["w_327b54d04f71","水","shui3","water","水","water/river/liquid/beverage/additional charges or income/(of clothes) classifier for number of washes","","n","food","",24314,6.773340942933574,true,1,1,1,18,false,""],["w_e233a13a49e5","米饭","mi3 fan4","(cooked) rice","米飯","cooked rice/steamed rice/boiled rice/white rice/(cooked) rice","","n","food","",400,7.9669545652934115,true,1,1,1,22,false,""]]}');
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
INSERT INTO "attempts" VALUES(1,'06b85339c253fb2c22db',1803891612.0,'{"mode":"chat","expected_output":"在 学生 喝","evaluation":"rules","success":"Talk about food."}','我很好',0,'unsure','{}','{}');
INSERT INTO "attempts" VALUES(3,'06b8533966d65612c5d1',1803891606.0,'{"mode":"writing","evaluation":"rules","success":"no known error"}','我不有书。',0,'wrong','{}','{}');
INSERT INTO "attempts" VALUES(3,'06b8533963ee2c6c73c9',1803891606.0,'{"mode":"writing","evaluation":"rules","success":"no known error"}','我是很高兴。',0,'unsure','{}','{}');
INSERT INTO "attempts" VALUES(4,'06b85339c3fff94cf001',1803891612.0,'{"mode":"lesson","evaluation":"rules","success":"What went well for you yesterday?","scenario":"lesson:","language":"en"}','Yesterday I go to the park and I very like my cat',0,'wrong','{"grammatical": "wrong"}','{}');
INSERT INTO "attempts" VALUES(4,'06b8533a2f4bec859680',1803891618.0,'{"mode":"lesson","evaluation":"rules","success":"What makes you say that about your cat?","scenario":"lesson:","language":"en"}','It was fun because we played football',0,'unsure','{}','{}');
INSERT INTO "attempts" VALUES(12,'06b85339c9fcf31f6323',1803891612.0,'{"mode":"card:word","target_skill":"w_1bf7ac688560","expected_output":"谢谢","evaluation":"dictionary","success":"the word, unaided"}','xie4 xie5',0,'right','{"lexical": "right"}','{}');
CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    learner INTEGER REFERENCES learners ON DELETE SET NULL,
    ts REAL NOT NULL,
    service TEXT NOT NULL,
    amount REAL NOT NULL,
    detail TEXT NOT NULL
);
INSERT INTO "calls" VALUES(1,1,1803891606.0,'model',120.0,'{"task": "chat", "model": "test-model", "prompt_tokens": 100, "completion_tokens": 20, "outcome": "stop"}');
INSERT INTO "calls" VALUES(2,1,1803891612.0,'model',120.0,'{"task": "chat", "model": "test-model", "prompt_tokens": 100, "completion_tokens": 20, "outcome": "stop"}');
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
INSERT INTO "cards" VALUES(1,'w_02811cec0b73','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'呢','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_084b42f6e95e','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'二','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_12404a0b6381','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'在','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_13a58ec2074e','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'学生','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_193632bffe7b','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'喝','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_1be968f12524','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'书','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_1bf7ac688560','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'谢谢','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_1ca22981984a','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'哪儿','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_2313dbbb686a','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'不客气','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_2ab425e0c6b9','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'她','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_327b54d04f71','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'水','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_3a116815bc9d','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'个','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_45f1364f08ae','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'妈妈','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_50f5d65d5729','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'人','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_51a75f4634df','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'一','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_5a2362a20207','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'那','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_5ac1612110de','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'吗','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_61f43315f98a','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'看','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_65312c5c6c22','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'汉语','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_653b04330b75','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'喜欢','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_658605835bfc','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'也','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_670d9743542c','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'你好','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_6773310492a9','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'名字','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_677aad1a0ee4','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'朋友','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_73cc81388c9b','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'对不起','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_754a9d5828d5','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'四','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_7e005ba311f8','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'茶','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_8af2350cfd65','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'的','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_8b7b91e0001c','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'他','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_90ce0f66f094','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'有','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_975f35218ed8','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'要','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_99ae21ea6c39','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'去','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_a0c7716669b5','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'你','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_a4c3313deb18','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'三','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_a810bf845a30','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'猫','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_b02dfe2160c6','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'不','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_b5141d3d19e9','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'是','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_b70bb4acc048','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'我','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_b71852847d38','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'叫','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_bafe3b2ee79f','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'爱','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_bcacb40df81b','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'我们','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_c1b52e0e64a3','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'什么','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_c814805bc6d0','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'吃','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_c8ae97be80f3','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'家','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_c90a1cdb561d','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'再见','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_c9a31a3f670b','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'老师','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_c9b87f516a38','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'五','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_ccca74461399','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'说','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_cecd675a4c3c','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'狗','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_d409ab2ab3f8','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'这','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_d45ce71dd359','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'爸爸','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_dc6e2aafeb9e','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'学校','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_de07b5383874','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'六','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_df0d25193874','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'想','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_e233a13a49e5','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'米饭','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_e8b44a5169b8','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'没关系','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_f0e9521611bb','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'中国','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_f127804b9227','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'没有','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_f2b91797ea3a','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'很','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(1,'w_f867f3417859','zh','review',1806984000.0,NULL,1.81441474774032783512e+09,'好','','','',1801299600.0,0,0,'[37.031719126652135, 2.111214235785395, 740040, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_327b54d04f71','zh','new',1803891612.0,NULL,NULL,'水','','','',1803891612.0,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_7e005ba311f8','zh','new',1803891612.0,NULL,NULL,'茶','','','',1803891612.0,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(6,'w_e233a13a49e5','zh','new',1803891612.0,NULL,NULL,'米饭','','','',1803891612.0,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(8,'w_50537dab7650','zh','new',1803891606.0,NULL,NULL,'苹果','','','',1803891606.0,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(10,'w_13a58ec2074e','zh','new',1.8038916059999990463e+09,NULL,NULL,'学生','','','',1.8038916059999990463e+09,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(10,'w_1be968f12524','zh','new',1.80389160599999594687e+09,NULL,NULL,'书','','','',1.80389160599999594687e+09,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(10,'w_327b54d04f71','zh','new',1.80389160599999094011e+09,NULL,NULL,'水','','','',1.80389160599999094011e+09,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(10,'w_50537dab7650','zh','new',1.80389160599999308579e+09,NULL,NULL,'苹果','','','',1.80389160599999308579e+09,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(10,'w_677aad1a0ee4','zh','new',1803891606.0,NULL,NULL,'朋友','','','',1803891606.0,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(10,'w_7e005ba311f8','zh','new',1803891605.99999,NULL,NULL,'茶','','','',1803891605.99999,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(10,'w_a810bf845a30','zh','new',1.80389160599999403946e+09,NULL,NULL,'猫','','','',1.80389160599999403946e+09,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(10,'w_c9a31a3f670b','zh','new',1.80389160599999809264e+09,NULL,NULL,'老师','','','',1.80389160599999809264e+09,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(10,'w_cecd675a4c3c','zh','new',1.80389160599999499329e+09,NULL,NULL,'狗','','','',1.80389160599999499329e+09,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(10,'w_dc6e2aafeb9e','zh','new',1.80389160599999690062e+09,NULL,NULL,'学校','','','',1.80389160599999690062e+09,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(10,'w_e233a13a49e5','zh','new',1.80389160599999189369e+09,NULL,NULL,'米饭','','','',1.80389160599999189369e+09,0,0,NULL,NULL,'','','');
INSERT INTO "cards" VALUES(12,'w_1bf7ac688560','zh','review',1810785600.0,NULL,1.82687217194749522211e+09,'谢谢','','','',1801299600.0,0,0,'[80.21167934558336, 2.1043313908464483, 740041, 740011, 3, 0, [4, 4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(12,'w_670d9743542c','zh','review',1802750400.0,NULL,1.80552019305184435846e+09,'你好','','','',1801299600.0,0,0,'[13.826903694354568, 2.111214235785395, 740014, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(12,'w_a0c7716669b5','zh','review',1802750400.0,NULL,1.80552019305184435846e+09,'你','','','',1801299600.0,0,0,'[13.826903694354568, 2.111214235785395, 740014, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(12,'w_b70bb4acc048','zh','review',1802750400.0,NULL,1.80552019305184435846e+09,'我','','','',1801299600.0,0,0,'[13.826903694354568, 2.111214235785395, 740014, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(12,'w_b71852847d38','zh','review',1802750400.0,NULL,1.80552019305184435846e+09,'叫','','','',1801299600.0,0,0,'[13.826903694354568, 2.111214235785395, 740014, 740011, 2, 0, [4, 4]]',NULL,'','','');
INSERT INTO "cards" VALUES(12,'w_c90a1cdb561d','zh','review',1802750400.0,NULL,1.80552019305184435846e+09,'再见','','','',1801299600.0,0,0,'[13.826903694354568, 2.111214235785395, 740014, 740011, 2, 0, [4, 4]]',NULL,'','','');
CREATE TABLE claims (
    id TEXT PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    status TEXT NOT NULL,
    due REAL NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "claims" VALUES('06b8533966d65612c5d1.0',3,'g_375d11f30e6e','open',1803895206.0,'{"layer":"grammatical","start":1,"end":2,"evidence":"不","replacement":"没","reading":"mei2","rule":"bu-you","why":"有 is negated with 没.","hint":"Look at your word for ''not''.","skill":"mei-you","confidence":0.97,"authority":"verified","id":"06b8533966d65612c5d1.0","attempt":"06b8533966d65612c5d1","skill_id":"g_375d11f30e6e","language":"zh","task":"","answer":"我不有书。","ts":1803891606.0,"status":"open","next_action":"repair, then a re-test","validation_task":"produce:g_375d11f30e6e","practising":false}');
INSERT INTO "claims" VALUES('06b8533963ee2c6c73c9.0',3,'g_d6f7d5eb857c','pending',1803895206.0,'{"layer":"grammatical","start":1,"end":3,"evidence":"是很","replacement":"很","reading":"hen3","rule":"shi-adjective","why":"Unless you are stressing that it really is so, leave out 是 before an adjective.","hint":"A describing word needs no verb ''to be''.","skill":"hen-adjective","confidence":0.6,"authority":"provisional","id":"06b8533963ee2c6c73c9.0","attempt":"06b8533963ee2c6c73c9","skill_id":"g_d6f7d5eb857c","language":"zh","task":"","answer":"我是很高兴。","ts":1803891606.0,"status":"pending","next_action":"a teacher confirms or rejects it","validation_task":"produce:g_d6f7d5eb857c","practising":false}');
INSERT INTO "claims" VALUES('06b85339c3fff94cf001.0',4,'e_en-past-tense','open',1803895212.0,'{"layer":"grammatical","start":12,"end":14,"evidence":"go","replacement":"went","reading":"","rule":"past-tense","why":"Use the past form of the verb for a time that is over.","hint":"When did this happen? Look at the verb.","skill":"past-tense","confidence":0.95,"authority":"verified","id":"06b85339c3fff94cf001.0","attempt":"06b85339c3fff94cf001","skill_id":"e_en-past-tense","language":"en","task":"What went well for you yesterday?","answer":"Yesterday I go to the park and I very like my cat","ts":1803891612.0,"status":"open","next_action":"repair, then a re-test","validation_task":"produce:e_en-past-tense","practising":false}');
CREATE TABLE content (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    type TEXT NOT NULL,
    key TEXT NOT NULL,
    ts REAL NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (learner, type, key)
);
INSERT INTO "content" VALUES(2,'exercise','paper-dfbad02ad523',1803891618.0,'{"key":"paper-dfbad02ad523","level":1,"minutes":{"listening":12,"reading":20},"names":{"小月":"Xiao3 yue4"},"items":[{"section":"reading","kind":"picture","instruction":"Read, and choose the picture.","heard":[],"text":"我家的猫很漂亮。","follows":false,"ask":"","options":["🐰","🐱","🐶"],"answer":"🐱","why":"我家的猫 means our cat.","words":["猫"]},{"section":"reading","kind":"picture","instruction":"Read, and choose the picture.","heard":[],"text":"妹妹正在睡觉。","follows":false,"ask":"","options":["😴","😋","😭"],"answer":"😴","why":"正在睡觉 means that she is sleeping.","words":["睡觉"]},{"section":"reading","kind":"picture","instruction":"Read, and choose the picture.","heard":[],"text":"我早上吃了两个鸡蛋。","follows":false,"ask":"","options":["🥚🥚🥚","🥚🥚","🍎🍎"],"answer":"🥚🥚","why":"两个鸡蛋 means two eggs.","words":["两","鸡蛋"]},{"section":"reading","kind":"picture","instruction":"Read, and choose the picture.","heard":[],"text":"这件衣服太贵了！","follows":false,"ask":"","options":["📱","🚗","👕"],"answer":"👕","why":"这件衣服 means this piece of clothing.","words":["衣服"]},{"section":"reading","kind":"picture","instruction":"Read, and choose the picture.","heard":[],"text":"爸爸在打电话。","follows":false,"ask":"","options":["📖","📞","📺"],"answer":"📞","why":"在打电话 means that he is making a phone call.","words":["打电话"]},{"section":"reading","kind":"reply","instruction":"Read, and choose the best reply.","heard":[],"text":"你家有几口人？","follows":false,"ask":"","options":["中国人。","他们在家。","四口人。"],"answer":"四口人。","why":"几口人 asks how many people are in the family, and 四口人 says four.","words":["几","口"]},{"section":"reading","kind":"reply","instruction":"Read, and choose the best reply.","heard":[],"text":"那个电影怎么样？","follows":false,"ask":"","options":["在电影院。","非常好看。","非常好吃。"],"answer":"非常好看。","why":"怎么样 asks what the film is like. A good film is 好看; 好吃 is for food.","words":["怎么样","好看"]},{"section":"reading","kind":"reply","instruction":"Read, and choose the best reply.","heard":[],"text":"对不起，我来晚了。","follows":false,"ask":"","options":["你叫什么？","不客气。","没关系。"],"answer":"没关系。","why":"The reply to 对不起 is 没关系, “it doesn''t matter”. 不客气 answers thanks.","words":["对不起","没关系"]},{"section":"reading","kind":"reply","instruction":"Read, and choose the best reply.","heard":[],"text":"你是什么时候来中国的？","follows":false,"ask":"","options":["坐飞机来的。","明年九月。","去年九月。"],"answer":"去年九月。","why":"是什么时候来中国的 asks when you came, so the answer is in the past: 去年九月, last September.","words":["时候","去年"]},{"section":"reading","kind":"reply","instruction":"Read, and choose the best reply.","heard":[],"text":"那个人是谁？","follows":false,"ask":"","options":["是我的同学。","是我的面包。","是我的房间。"],"answer":"是我的同学。","why":"是谁 asks who someone is, and only 同学 (classmate) is a person.","words":["谁","同学"]},{"section":"reading","kind":"gap","instruction":"Choose the word that fills the gap.","heard":[],"text":"我想买三＿＿汉语书。","follows":false,"ask":"","options":["本","口","件"],"answer":"本","why":"Books are counted with 本 (běn): 三本汉语书.","words":["本"]},{"section":"reading","kind":"gap","instruction":"Choose the word that fills the gap.","heard":[],"text":"你会＿＿这个汉字吗？","follows":false,"ask":"","options":["住","坐","写"],"answer":"写","why":"写这个汉字 means to write this character. The other verbs mean to sit and to live somewhere.","words":["写","汉字"]},{"section":"reading","kind":"gap","instruction":"Choose the word that fills the gap.","heard":[],"text":"这里的苹果不贵，很＿＿。","follows":false,"ask":"","options":["便宜","高兴","好听"],"answer":"便宜","why":"不贵 means not expensive, so the apples are 便宜, cheap.","words":["便宜","贵"]},{"section":"reading","kind":"gap","instruction":"Choose the word that fills the gap.","heard":[],"text":"男：这是我的朋友小月。\n女：你好，小月！很高兴＿＿你。","follows":false,"ask":"","options":["认识","觉得","学习"],"answer":"认识","why":"很高兴认识你 is what you say on first meeting someone.","words":["认识"]},{"section":"reading","kind":"gap","instruction":"Choose the word that fills the gap.","heard":[],"text":"女：你们几点＿＿？\n男：下午四点。","follows":false,"ask":"","options":["下课","时间","学校"],"answer":"下课","why":"你们几点下课 asks what time class ends. 学校 (school) and 时间 (time) are not things that you do.","words":["下课"]},{"section":"reading","kind":"question","instruction":"Read, and answer the question.","heard":[],"text":"今天是星期五，我们明天去看电影。","follows":false,"ask":"他们哪天去看电影？","options":["星期六","星期天","星期五"],"answer":"星期六","why":"Today is 星期五, Friday, and they go 明天, tomorrow. That is 星期六, Saturday.","words":["明天","星期"]},{"section":"reading","kind":"question","instruction":"Read, and answer the question.","heard":[],"text":"弟弟喜欢吃包子，不喜欢吃面条儿，也不喜欢吃米饭。","follows":false,"ask":"弟弟爱吃什么？","options":["面条儿","包子","米饭"],"answer":"包子","why":"喜欢吃包子: he likes steamed buns. The other two foods come after 不喜欢.","words":["喜欢","包子"]},{"section":"reading","kind":"question","instruction":"Read, and answer the question.","heard":[],"text":"现在是九点，我们半个小时后上课。","follows":false,"ask":"他们几点上课？","options":["八点半","十点半","九点半"],"answer":"九点半","why":"It is nine now, and class starts 半个小时后, in half an hour: 九点半.","words":["半","小时"]},{"section":"reading","kind":"question","instruction":"Read, and answer the question.","heard":[],"text":"我会说一点儿汉语，也会读一些汉字，还不会写。","follows":false,"ask":"这个人不会做什么？","options":["说汉语","写汉字","读汉字"],"answer":"写汉字","why":"还不会写: this person cannot write characters yet, but can speak and read a little.","words":["会","写"]},{"section":"reading","kind":"question","instruction":"Read, and answer the question.","heard":[],"text":"小月今天不上班，上午在家休息，下午和朋友去书店。","follows":false,"ask":"小月上午在哪儿？","options":["公司","家里","书店"],"answer":"家里","why":"上午在家休息: she rests at home in the morning. The bookshop is for the afternoon.","words":["上午","休息"]}],"responses":[{"given":"🐰","seconds":6.0,"helped":false,"left_out":false},{"given":"😋","seconds":6.0,"helped":false,"left_out":false}],"draft":{"given":"","seconds":0.0,"helped":false,"left_out":false}}');
INSERT INTO "content" VALUES(3,'exercise','writing-39a29f45b273',1803891606.0,'{"text":"我不有书。我是很高兴。","claims":["06b8533966d65612c5d1.0","06b8533963ee2c6c73c9.0"]}');
INSERT INTO "content" VALUES(10,'exercise','import-cf89b2bfc84e',1803891606.0,'["w_7e005ba311f8", "w_327b54d04f71", "w_e233a13a49e5", "w_50537dab7650", "w_a810bf845a30", "w_cecd675a4c3c", "w_1be968f12524", "w_dc6e2aafeb9e", "w_c9a31a3f670b", "w_13a58ec2074e", "w_677aad1a0ee4"]');
INSERT INTO "content" VALUES(10,'exercise','search-e3b0c44298fc',1803891612.0,'');
INSERT INTO "content" VALUES(11,'exercise','text-2ec07bd4a05a',1803891606.0,'我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。我今天很高兴。');
CREATE TABLE conversation (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    ts REAL NOT NULL,
    said TEXT NOT NULL,
    reply TEXT NOT NULL
);
INSERT INTO "conversation" VALUES(1,1,1803891606.0,'/chat food','Let''s chat for 8 turns. Type or speak; corrections come at the end.
Try to use:
在 zài: to be at; in; at
学生 xuéshēng: student
喝 hē: to drink

你好吗？
Nǐhǎo ma?
[Translate] [Finish]');
INSERT INTO "conversation" VALUES(2,1,1803891612.0,'我很好','你好吗？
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
INSERT INTO "events" VALUES(1,1,1801299600.0,'card_added','w_670d9743542c',NULL,'{"course":"zh","text":"你好"}');
INSERT INTO "events" VALUES(2,1,1801299600.0,'review','w_670d9743542c',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(3,1,1803805200.0,'review','w_670d9743542c',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(4,1,1801299600.0,'card_added','w_b70bb4acc048',NULL,'{"course":"zh","text":"我"}');
INSERT INTO "events" VALUES(5,1,1801299600.0,'review','w_b70bb4acc048',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(6,1,1803805200.0,'review','w_b70bb4acc048',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(7,1,1801299600.0,'card_added','w_b71852847d38',NULL,'{"course":"zh","text":"叫"}');
INSERT INTO "events" VALUES(8,1,1801299600.0,'review','w_b71852847d38',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(9,1,1803805200.0,'review','w_b71852847d38',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(10,1,1801299600.0,'card_added','w_a0c7716669b5',NULL,'{"course":"zh","text":"你"}');
INSERT INTO "events" VALUES(11,1,1801299600.0,'review','w_a0c7716669b5',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(12,1,1803805200.0,'review','w_a0c7716669b5',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(13,1,1801299600.0,'card_added','w_1bf7ac688560',NULL,'{"course":"zh","text":"谢谢"}');
INSERT INTO "events" VALUES(14,1,1801299600.0,'review','w_1bf7ac688560',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(15,1,1803805200.0,'review','w_1bf7ac688560',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(16,1,1801299600.0,'card_added','w_c90a1cdb561d',NULL,'{"course":"zh","text":"再见"}');
INSERT INTO "events" VALUES(17,1,1801299600.0,'review','w_c90a1cdb561d',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(18,1,1803805200.0,'review','w_c90a1cdb561d',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(19,1,1801299600.0,'card_added','w_51a75f4634df',NULL,'{"course":"zh","text":"一"}');
INSERT INTO "events" VALUES(20,1,1801299600.0,'review','w_51a75f4634df',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(21,1,1803805200.0,'review','w_51a75f4634df',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(22,1,1801299600.0,'card_added','w_084b42f6e95e',NULL,'{"course":"zh","text":"二"}');
INSERT INTO "events" VALUES(23,1,1801299600.0,'review','w_084b42f6e95e',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(24,1,1803805200.0,'review','w_084b42f6e95e',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(25,1,1801299600.0,'card_added','w_a4c3313deb18',NULL,'{"course":"zh","text":"三"}');
INSERT INTO "events" VALUES(26,1,1801299600.0,'review','w_a4c3313deb18',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(27,1,1803805200.0,'review','w_a4c3313deb18',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(28,1,1801299600.0,'card_added','w_b5141d3d19e9',NULL,'{"course":"zh","text":"是"}');
INSERT INTO "events" VALUES(29,1,1801299600.0,'review','w_b5141d3d19e9',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(30,1,1803805200.0,'review','w_b5141d3d19e9',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(31,1,1801299600.0,'card_added','w_c1b52e0e64a3',NULL,'{"course":"zh","text":"什么"}');
INSERT INTO "events" VALUES(32,1,1801299600.0,'review','w_c1b52e0e64a3',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(33,1,1803805200.0,'review','w_c1b52e0e64a3',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(34,1,1801299600.0,'card_added','w_6773310492a9',NULL,'{"course":"zh","text":"名字"}');
INSERT INTO "events" VALUES(35,1,1801299600.0,'review','w_6773310492a9',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(36,1,1803805200.0,'review','w_6773310492a9',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(37,1,1801299600.0,'card_added','w_754a9d5828d5',NULL,'{"course":"zh","text":"四"}');
INSERT INTO "events" VALUES(38,1,1801299600.0,'review','w_754a9d5828d5',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(39,1,1803805200.0,'review','w_754a9d5828d5',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(40,1,1801299600.0,'card_added','w_c9b87f516a38',NULL,'{"course":"zh","text":"五"}');
INSERT INTO "events" VALUES(41,1,1801299600.0,'review','w_c9b87f516a38',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(42,1,1803805200.0,'review','w_c9b87f516a38',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(43,1,1801299600.0,'card_added','w_f867f3417859',NULL,'{"course":"zh","text":"好"}');
INSERT INTO "events" VALUES(44,1,1801299600.0,'review','w_f867f3417859',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(45,1,1803805200.0,'review','w_f867f3417859',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(46,1,1801299600.0,'card_added','w_b02dfe2160c6',NULL,'{"course":"zh","text":"不"}');
INSERT INTO "events" VALUES(47,1,1801299600.0,'review','w_b02dfe2160c6',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(48,1,1803805200.0,'review','w_b02dfe2160c6',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(49,1,1801299600.0,'card_added','w_193632bffe7b',NULL,'{"course":"zh","text":"喝"}');
INSERT INTO "events" VALUES(50,1,1801299600.0,'review','w_193632bffe7b',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(51,1,1803805200.0,'review','w_193632bffe7b',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(52,1,1801299600.0,'card_added','w_7e005ba311f8',NULL,'{"course":"zh","text":"茶"}');
INSERT INTO "events" VALUES(53,1,1801299600.0,'review','w_7e005ba311f8',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(54,1,1803805200.0,'review','w_7e005ba311f8',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(55,1,1801299600.0,'card_added','w_327b54d04f71',NULL,'{"course":"zh","text":"水"}');
INSERT INTO "events" VALUES(56,1,1801299600.0,'review','w_327b54d04f71',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(57,1,1803805200.0,'review','w_327b54d04f71',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(58,1,1801299600.0,'card_added','w_975f35218ed8',NULL,'{"course":"zh","text":"要"}');
INSERT INTO "events" VALUES(59,1,1801299600.0,'review','w_975f35218ed8',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(60,1,1803805200.0,'review','w_975f35218ed8',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(61,1,1801299600.0,'card_added','w_5ac1612110de',NULL,'{"course":"zh","text":"吗"}');
INSERT INTO "events" VALUES(62,1,1801299600.0,'review','w_5ac1612110de',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(63,1,1803805200.0,'review','w_5ac1612110de',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(64,1,1801299600.0,'card_added','w_c814805bc6d0',NULL,'{"course":"zh","text":"吃"}');
INSERT INTO "events" VALUES(65,1,1801299600.0,'review','w_c814805bc6d0',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(66,1,1803805200.0,'review','w_c814805bc6d0',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(67,1,1801299600.0,'card_added','w_e233a13a49e5',NULL,'{"course":"zh","text":"米饭"}');
INSERT INTO "events" VALUES(68,1,1801299600.0,'review','w_e233a13a49e5',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(69,1,1803805200.0,'review','w_e233a13a49e5',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(70,1,1801299600.0,'card_added','w_8b7b91e0001c',NULL,'{"course":"zh","text":"他"}');
INSERT INTO "events" VALUES(71,1,1801299600.0,'review','w_8b7b91e0001c',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(72,1,1803805200.0,'review','w_8b7b91e0001c',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(73,1,1801299600.0,'card_added','w_2ab425e0c6b9',NULL,'{"course":"zh","text":"她"}');
INSERT INTO "events" VALUES(74,1,1801299600.0,'review','w_2ab425e0c6b9',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(75,1,1803805200.0,'review','w_2ab425e0c6b9',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(76,1,1801299600.0,'card_added','w_f2b91797ea3a',NULL,'{"course":"zh","text":"很"}');
INSERT INTO "events" VALUES(77,1,1801299600.0,'review','w_f2b91797ea3a',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(78,1,1803805200.0,'review','w_f2b91797ea3a',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(79,1,1801299600.0,'card_added','w_653b04330b75',NULL,'{"course":"zh","text":"喜欢"}');
INSERT INTO "events" VALUES(80,1,1801299600.0,'review','w_653b04330b75',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(81,1,1803805200.0,'review','w_653b04330b75',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(82,1,1801299600.0,'card_added','w_a810bf845a30',NULL,'{"course":"zh","text":"猫"}');
INSERT INTO "events" VALUES(83,1,1801299600.0,'review','w_a810bf845a30',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(84,1,1803805200.0,'review','w_a810bf845a30',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(85,1,1801299600.0,'card_added','w_90ce0f66f094',NULL,'{"course":"zh","text":"有"}');
INSERT INTO "events" VALUES(86,1,1801299600.0,'review','w_90ce0f66f094',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(87,1,1803805200.0,'review','w_90ce0f66f094',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(88,1,1801299600.0,'card_added','w_cecd675a4c3c',NULL,'{"course":"zh","text":"狗"}');
INSERT INTO "events" VALUES(89,1,1801299600.0,'review','w_cecd675a4c3c',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(90,1,1803805200.0,'review','w_cecd675a4c3c',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(91,1,1801299600.0,'card_added','w_f127804b9227',NULL,'{"course":"zh","text":"没有"}');
INSERT INTO "events" VALUES(92,1,1801299600.0,'review','w_f127804b9227',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(93,1,1803805200.0,'review','w_f127804b9227',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(94,1,1801299600.0,'card_added','w_d409ab2ab3f8',NULL,'{"course":"zh","text":"这"}');
INSERT INTO "events" VALUES(95,1,1801299600.0,'review','w_d409ab2ab3f8',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(96,1,1803805200.0,'review','w_d409ab2ab3f8',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(97,1,1801299600.0,'card_added','w_45f1364f08ae',NULL,'{"course":"zh","text":"妈妈"}');
INSERT INTO "events" VALUES(98,1,1801299600.0,'review','w_45f1364f08ae',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(99,1,1803805200.0,'review','w_45f1364f08ae',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(100,1,1801299600.0,'card_added','w_d45ce71dd359',NULL,'{"course":"zh","text":"爸爸"}');
INSERT INTO "events" VALUES(101,1,1801299600.0,'review','w_d45ce71dd359',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(102,1,1803805200.0,'review','w_d45ce71dd359',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(103,1,1801299600.0,'card_added','w_8af2350cfd65',NULL,'{"course":"zh","text":"的"}');
INSERT INTO "events" VALUES(104,1,1801299600.0,'review','w_8af2350cfd65',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(105,1,1803805200.0,'review','w_8af2350cfd65',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(106,1,1801299600.0,'card_added','w_bafe3b2ee79f',NULL,'{"course":"zh","text":"爱"}');
INSERT INTO "events" VALUES(107,1,1801299600.0,'review','w_bafe3b2ee79f',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(108,1,1803805200.0,'review','w_bafe3b2ee79f',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(109,1,1801299600.0,'card_added','w_50f5d65d5729',NULL,'{"course":"zh","text":"人"}');
INSERT INTO "events" VALUES(110,1,1801299600.0,'review','w_50f5d65d5729',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(111,1,1803805200.0,'review','w_50f5d65d5729',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(112,1,1801299600.0,'card_added','w_f0e9521611bb',NULL,'{"course":"zh","text":"中国"}');
INSERT INTO "events" VALUES(113,1,1801299600.0,'review','w_f0e9521611bb',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(114,1,1803805200.0,'review','w_f0e9521611bb',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(115,1,1801299600.0,'card_added','w_c9a31a3f670b',NULL,'{"course":"zh","text":"老师"}');
INSERT INTO "events" VALUES(116,1,1801299600.0,'review','w_c9a31a3f670b',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(117,1,1803805200.0,'review','w_c9a31a3f670b',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(118,1,1801299600.0,'card_added','w_13a58ec2074e',NULL,'{"course":"zh","text":"学生"}');
INSERT INTO "events" VALUES(119,1,1801299600.0,'review','w_13a58ec2074e',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(120,1,1803805200.0,'review','w_13a58ec2074e',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(121,1,1801299600.0,'card_added','w_658605835bfc',NULL,'{"course":"zh","text":"也"}');
INSERT INTO "events" VALUES(122,1,1801299600.0,'review','w_658605835bfc',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(123,1,1803805200.0,'review','w_658605835bfc',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(124,1,1801299600.0,'card_added','w_02811cec0b73',NULL,'{"course":"zh","text":"呢"}');
INSERT INTO "events" VALUES(125,1,1801299600.0,'review','w_02811cec0b73',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(126,1,1803805200.0,'review','w_02811cec0b73',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(127,1,1801299600.0,'card_added','w_2313dbbb686a',NULL,'{"course":"zh","text":"不客气"}');
INSERT INTO "events" VALUES(128,1,1801299600.0,'review','w_2313dbbb686a',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(129,1,1803805200.0,'review','w_2313dbbb686a',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(130,1,1801299600.0,'card_added','w_3a116815bc9d',NULL,'{"course":"zh","text":"个"}');
INSERT INTO "events" VALUES(131,1,1801299600.0,'review','w_3a116815bc9d',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(132,1,1803805200.0,'review','w_3a116815bc9d',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(133,1,1801299600.0,'card_added','w_677aad1a0ee4',NULL,'{"course":"zh","text":"朋友"}');
INSERT INTO "events" VALUES(134,1,1801299600.0,'review','w_677aad1a0ee4',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(135,1,1803805200.0,'review','w_677aad1a0ee4',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(136,1,1801299600.0,'card_added','w_bcacb40df81b',NULL,'{"course":"zh","text":"我们"}');
INSERT INTO "events" VALUES(137,1,1801299600.0,'review','w_bcacb40df81b',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(138,1,1803805200.0,'review','w_bcacb40df81b',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(139,1,1801299600.0,'card_added','w_99ae21ea6c39',NULL,'{"course":"zh","text":"去"}');
INSERT INTO "events" VALUES(140,1,1801299600.0,'review','w_99ae21ea6c39',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(141,1,1803805200.0,'review','w_99ae21ea6c39',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(142,1,1801299600.0,'card_added','w_c8ae97be80f3',NULL,'{"course":"zh","text":"家"}');
INSERT INTO "events" VALUES(143,1,1801299600.0,'review','w_c8ae97be80f3',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(144,1,1803805200.0,'review','w_c8ae97be80f3',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(145,1,1801299600.0,'card_added','w_12404a0b6381',NULL,'{"course":"zh","text":"在"}');
INSERT INTO "events" VALUES(146,1,1801299600.0,'review','w_12404a0b6381',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(147,1,1803805200.0,'review','w_12404a0b6381',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(148,1,1801299600.0,'card_added','w_1ca22981984a',NULL,'{"course":"zh","text":"哪儿"}');
INSERT INTO "events" VALUES(149,1,1801299600.0,'review','w_1ca22981984a',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(150,1,1803805200.0,'review','w_1ca22981984a',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(151,1,1801299600.0,'card_added','w_dc6e2aafeb9e',NULL,'{"course":"zh","text":"学校"}');
INSERT INTO "events" VALUES(152,1,1801299600.0,'review','w_dc6e2aafeb9e',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(153,1,1803805200.0,'review','w_dc6e2aafeb9e',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(154,1,1801299600.0,'card_added','w_df0d25193874',NULL,'{"course":"zh","text":"想"}');
INSERT INTO "events" VALUES(155,1,1801299600.0,'review','w_df0d25193874',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(156,1,1803805200.0,'review','w_df0d25193874',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(157,1,1801299600.0,'card_added','w_61f43315f98a',NULL,'{"course":"zh","text":"看"}');
INSERT INTO "events" VALUES(158,1,1801299600.0,'review','w_61f43315f98a',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(159,1,1803805200.0,'review','w_61f43315f98a',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(160,1,1801299600.0,'card_added','w_1be968f12524',NULL,'{"course":"zh","text":"书"}');
INSERT INTO "events" VALUES(161,1,1801299600.0,'review','w_1be968f12524',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(162,1,1803805200.0,'review','w_1be968f12524',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(163,1,1801299600.0,'card_added','w_5a2362a20207',NULL,'{"course":"zh","text":"那"}');
INSERT INTO "events" VALUES(164,1,1801299600.0,'review','w_5a2362a20207',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(165,1,1803805200.0,'review','w_5a2362a20207',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(166,1,1801299600.0,'card_added','w_de07b5383874',NULL,'{"course":"zh","text":"六"}');
INSERT INTO "events" VALUES(167,1,1801299600.0,'review','w_de07b5383874',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(168,1,1803805200.0,'review','w_de07b5383874',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(169,1,1801299600.0,'card_added','w_73cc81388c9b',NULL,'{"course":"zh","text":"对不起"}');
INSERT INTO "events" VALUES(170,1,1801299600.0,'review','w_73cc81388c9b',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(171,1,1803805200.0,'review','w_73cc81388c9b',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(172,1,1801299600.0,'card_added','w_e8b44a5169b8',NULL,'{"course":"zh","text":"没关系"}');
INSERT INTO "events" VALUES(173,1,1801299600.0,'review','w_e8b44a5169b8',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(174,1,1803805200.0,'review','w_e8b44a5169b8',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(175,1,1801299600.0,'card_added','w_ccca74461399',NULL,'{"course":"zh","text":"说"}');
INSERT INTO "events" VALUES(176,1,1801299600.0,'review','w_ccca74461399',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(177,1,1803805200.0,'review','w_ccca74461399',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(178,1,1801299600.0,'card_added','w_65312c5c6c22',NULL,'{"course":"zh","text":"汉语"}');
INSERT INTO "events" VALUES(179,1,1801299600.0,'review','w_65312c5c6c22',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(180,1,1803805200.0,'review','w_65312c5c6c22',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(181,1,1803891606.0,'content_served',NULL,NULL,'{"content":"chat","modality":"mixed"}');
INSERT INTO "events" VALUES(182,2,1803891606.0,'content_served',NULL,NULL,'{"content":"paper","modality":"mixed"}');
INSERT INTO "events" VALUES(183,5,1803891612.0,'exposure',NULL,NULL,'{"items":["w_279e8b357360","w_d680f3d3343c","w_7450674e54d8","w_2f9d9872e5f9","w_b8a694b2df6d","w_b445f0694872","w_261c23b55843","w_ba8bd7c8c974","w_64f62e9803ef"],"modality":"reading"}');
INSERT INTO "events" VALUES(184,5,1803891612.0,'exposure',NULL,NULL,'{"items":["w_1bc709b8bf6c","w_39712e9368a8","w_3a116815bc9d","w_49da61ceeea2","w_50f5d65d5729","w_51a75f4634df","w_658605835bfc","w_9e5bf0d2d993","w_b2dd27e84f07","w_db5ba671d244","w_f127804b9227"],"modality":"reading"}');
INSERT INTO "events" VALUES(185,5,1803891612.0,'content_served',NULL,NULL,'{"content":"page","modality":"reading","text_id":1}');
INSERT INTO "events" VALUES(186,6,1803891612.0,'card_added','w_7e005ba311f8',NULL,'{"course":"zh","text":"茶"}');
INSERT INTO "events" VALUES(187,6,1803891612.0,'card_added','w_327b54d04f71',NULL,'{"course":"zh","text":"水"}');
INSERT INTO "events" VALUES(188,6,1803891612.0,'card_added','w_e233a13a49e5',NULL,'{"course":"zh","text":"米饭"}');
INSERT INTO "events" VALUES(189,6,1803891612.0,'exposure',NULL,NULL,'{"items":["w_7e005ba311f8"],"modality":"reading"}');
INSERT INTO "events" VALUES(190,6,1803891618.0,'exposure',NULL,NULL,'{"items":["w_327b54d04f71"],"modality":"reading"}');
INSERT INTO "events" VALUES(191,8,1803891606.0,'card_added','w_50537dab7650',NULL,'{"course":"zh","text":"苹果"}');
INSERT INTO "events" VALUES(192,10,1803891605.99999,'card_added','w_7e005ba311f8','import-3fb37776fd77','{"course":"zh","text":"茶"}');
INSERT INTO "events" VALUES(193,10,1.80389160599999094011e+09,'card_added','w_327b54d04f71','import-3fb37776fd77','{"course":"zh","text":"水"}');
INSERT INTO "events" VALUES(194,10,1.80389160599999189369e+09,'card_added','w_e233a13a49e5','import-3fb37776fd77','{"course":"zh","text":"米饭"}');
INSERT INTO "events" VALUES(195,10,1.80389160599999308579e+09,'card_added','w_50537dab7650','import-3fb37776fd77','{"course":"zh","text":"苹果"}');
INSERT INTO "events" VALUES(196,10,1.80389160599999403946e+09,'card_added','w_a810bf845a30','import-3fb37776fd77','{"course":"zh","text":"猫"}');
INSERT INTO "events" VALUES(197,10,1.80389160599999499329e+09,'card_added','w_cecd675a4c3c','import-3fb37776fd77','{"course":"zh","text":"狗"}');
INSERT INTO "events" VALUES(198,10,1.80389160599999594687e+09,'card_added','w_1be968f12524','import-3fb37776fd77','{"course":"zh","text":"书"}');
INSERT INTO "events" VALUES(199,10,1.80389160599999690062e+09,'card_added','w_dc6e2aafeb9e','import-3fb37776fd77','{"course":"zh","text":"学校"}');
INSERT INTO "events" VALUES(200,10,1.80389160599999809264e+09,'card_added','w_c9a31a3f670b','import-3fb37776fd77','{"course":"zh","text":"老师"}');
INSERT INTO "events" VALUES(201,10,1.8038916059999990463e+09,'card_added','w_13a58ec2074e','import-3fb37776fd77','{"course":"zh","text":"学生"}');
INSERT INTO "events" VALUES(202,10,1803891606.0,'card_added','w_677aad1a0ee4','import-3fb37776fd77','{"course":"zh","text":"朋友"}');
INSERT INTO "events" VALUES(203,12,1801299600.0,'card_added','w_670d9743542c',NULL,'{"course":"zh","text":"你好"}');
INSERT INTO "events" VALUES(204,12,1801299600.0,'review','w_670d9743542c',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(205,12,1801558800.0,'review','w_670d9743542c',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(206,12,1801299600.0,'card_added','w_b70bb4acc048',NULL,'{"course":"zh","text":"我"}');
INSERT INTO "events" VALUES(207,12,1801299600.0,'review','w_b70bb4acc048',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(208,12,1801558800.0,'review','w_b70bb4acc048',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(209,12,1801299600.0,'card_added','w_b71852847d38',NULL,'{"course":"zh","text":"叫"}');
INSERT INTO "events" VALUES(210,12,1801299600.0,'review','w_b71852847d38',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(211,12,1801558800.0,'review','w_b71852847d38',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(212,12,1801299600.0,'card_added','w_a0c7716669b5',NULL,'{"course":"zh","text":"你"}');
INSERT INTO "events" VALUES(213,12,1801299600.0,'review','w_a0c7716669b5',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(214,12,1801558800.0,'review','w_a0c7716669b5',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(215,12,1801299600.0,'card_added','w_1bf7ac688560',NULL,'{"course":"zh","text":"谢谢"}');
INSERT INTO "events" VALUES(216,12,1801299600.0,'review','w_1bf7ac688560',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(217,12,1801558800.0,'review','w_1bf7ac688560',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(218,12,1801299600.0,'card_added','w_c90a1cdb561d',NULL,'{"course":"zh","text":"再见"}');
INSERT INTO "events" VALUES(219,12,1801299600.0,'review','w_c90a1cdb561d',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(220,12,1801558800.0,'review','w_c90a1cdb561d',NULL,'{"zone":"UTC","modality":"mixed","recall":4}');
INSERT INTO "events" VALUES(221,12,1803891606.0,'line_asked',NULL,NULL,'{"line":"646701a7"}');
INSERT INTO "events" VALUES(222,12,1803891606.0,'content_served',NULL,NULL,'{"content":"round","modality":"mixed"}');
INSERT INTO "events" VALUES(223,12,1803891612.0,'review','w_1bf7ac688560','06b85339c9fcf31f6323','{"zone":"UTC","modality":"typing","recall":4}');
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    update_id TEXT NOT NULL UNIQUE,
    learner_key TEXT,
    payload TEXT,
    received REAL NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "inbox" VALUES(1,'notice:11351128542044382702',NULL,NULL,1803891606.0,0);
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
INSERT INTO "learners" VALUES(1,'chat','','{}','{"activity":{"name":"chat","topic":"food","exchanges":8,"targets":["在","学生","喝"],"used":[],"turns":1,"line":["你好吗？","How are you?"],"tally":[4,0],"new_words":[],"own_words":["好","很","我"],"slips":[]},"step":601190,"prompt":{"text":"你好吗？\nNǐhǎo ma?","role":"question","spans":[],"buttons":[["Translate","601190:hint"],["Finish","601190:finish"]],"long":false,"replaces":false},"asked_at":1803891612.0,"offered":[["Translate","601190:hint"],["Finish","601190:finish"]],"awaiting":"","last_button":["",1803891612.0],"forget_offered":0,"corrected":"","shown":{"be10ea8c":1803891612.0},"subject":"","mood_at":0.0,"plan":[],"closings":[]}',2,'[]',1803891600.0,1803891612.0,NULL,0,0);
INSERT INTO "learners" VALUES(2,'exam','','{}','{"activity":{"name":"exam","key":"paper-dfbad02ad523","helped":false},"step":411015,"prompt":{"text":"3 of 20, reading (0 of 20 min)\n\n我早上吃了两个鸡蛋。\nWǒ zǎoshang chīle liǎng gè jīdàn.\n\nA. 🥚🥚🥚\nB. 🥚🥚\nC. 🍎🍎","role":"question","spans":[],"buttons":[["A","411015:pick 0"],["B","411015:pick 1"],["C","411015:pick 2"],["Skip","411015:skip"],["Previous question","411015:back"]],"long":true,"replaces":false},"asked_at":1803891618.0,"offered":[["A","411015:pick 0"],["B","411015:pick 1"],["C","411015:pick 2"],["Skip","411015:skip"],["Previous question","411015:back"]],"awaiting":"","last_button":["411014:pick 1",1803891618.0],"forget_offered":0,"corrected":"","shown":{"bfbf2327":1803891606.0,"dc9ae033":1803891612.0,"5a001814":1803891618.0},"subject":"","mood_at":0.0,"plan":[],"closings":[]}',3,'[]',1803891606.0,1803891618.0,NULL,0,0);
INSERT INTO "learners" VALUES(3,'write','','{}','{"activity":{"name":"write","key":"writing-39a29f45b273","place":2,"total":2,"waiting":[{"layer":"grammatical","start":1,"end":2,"evidence":"不","replacement":"没","reading":"mei2","rule":"bu-you","why":"有 is negated with 没.","hint":"Look at your word for ''not''.","skill":"mei-you","confidence":0.97,"authority":"verified","id":"06b8533966d65612c5d1.0","attempt":"06b8533966d65612c5d1","skill_id":"g_375d11f30e6e","language":"zh","task":"","answer":"我不有书。","ts":1803891606.0,"status":"open","next_action":"repair, then a re-test","validation_task":"produce:g_375d11f30e6e","practising":false},{"layer":"grammatical","start":1,"end":3,"evidence":"是很","replacement":"很","reading":"hen3","rule":"shi-adjective","why":"Unless you are stressing that it really is so, leave out 是 before an adjective.","hint":"A describing word needs no verb ''to be''.","skill":"hen-adjective","confidence":0.6,"authority":"provisional","id":"06b8533963ee2c6c73c9.0","attempt":"06b8533963ee2c6c73c9","skill_id":"g_d6f7d5eb857c","language":"zh","task":"","answer":"我是很高兴。","ts":1803891606.0,"status":"pending","next_action":"a teacher confirms or rejects it","validation_task":"produce:g_d6f7d5eb857c","practising":false}]},"step":906571,"prompt":{"text":"Send it put right: one place, or both.","role":"question","spans":[],"buttons":[["Show the changes","906571:answer"]],"long":false,"replaces":false},"asked_at":1803891606.0,"offered":[["Show the changes","906571:answer"]],"awaiting":"","last_button":["",1803891606.0],"forget_offered":0,"corrected":"06b8533963ee2c6c73c9","shown":{},"subject":"","mood_at":0.0,"plan":[],"closings":[]}',1,'[]',1803891606.0,1803891606.0,NULL,0,0);
INSERT INTO "learners" VALUES(4,'english','','{}','{"activity":{"name":"english","id":"06b853396cd0a28e6704","clock":{"last":1803891618.0,"seconds":12.0,"words":{"warm-up":[19,42]}},"talk":{"script":{"topic":"","topics":{},"asked":["what went well for you yesterday ","what makes you say that about your cat ","which day this week has been the nicest and why "],"rotation":["example","feeling","compare","imagine","detail","advice","change"],"subjects":["your cat"],"said":["Hi there! It''s time for some English.","Just a small change: {sentence}","How nice!"]},"turns":2,"short_run":0,"at_ease":2,"last_recast":1,"followed_up":false,"summed_up":false,"words":[],"slips":[{"skill":"e_en-past-tense","rule":"past-tense","wrong":"I go","right":"I went","why":"Use the past form of the verb for a time that is over.","turn":1,"retested":false,"clause":"Yesterday I go to the park"}],"retesting":null,"quotes":[[2,"It was fun because we played football"],[1,""]],"shortest":[[2,"It was fun because we played football"],[1,"Yesterday I go to the park and I very like"]],"own_subject":"","own_questions_left":0,"topic_set":"","words_used":[],"words_asked_again":[],"suggestions":[],"model_was_asked":false,"written":null},"question":"Which day this week has been the nicest, and why?","heard":"","upset":false},"step":497130,"prompt":{"text":"How nice! Which day this week has been the nicest, and why?","role":"question","spans":[],"buttons":[],"long":false,"replaces":false},"asked_at":1803891618.0,"offered":[],"awaiting":"","last_button":["",1803891618.0],"forget_offered":0,"corrected":"06b85339c3fff94cf001","shown":{},"subject":"","mood_at":0.0,"plan":[],"closings":[]}',3,'[]',1803891606.0,1803891618.0,NULL,0,0);
INSERT INTO "learners" VALUES(5,'reader','','{}','{"step":746567,"asked_at":0.0,"offered":[["+ 没","/page 1 1 add w_279e8b357360"],["+ 亮","/page 1 1 add w_d680f3d3343c"],["+ 老王","/page 1 1 add w_7450674e54d8"],["+ 就","/page 1 1 add w_2f9d9872e5f9"],["+ 起来","/page 1 1 add w_b8a694b2df6d"],["+ 烧水","/page 1 1 add w_b445f0694872"],["+ 街","/page 1 1 add w_261c23b55843"],["+ 只有","/page 1 1 add w_ba8bd7c8c974"],["+ 路灯","/page 1 1 add w_64f62e9803ef"],["11 more words","/page 1 1 words"],["Pinyin","/page 1 1 pinyin"],["Sentences","/page 1 1 sentences"],["My texts","/texts"]],"awaiting":"","last_button":["/page 1 1",1803891612.0],"forget_offered":0,"corrected":"","shown":{"0ed14de5":1803891612.0,"d7edbd4f":1803891612.0},"subject":"","mood_at":0.0,"plan":[],"closings":["2a6fe5","d9d949"]}',2,'[]',1803891606.0,1803891612.0,NULL,0,0);
INSERT INTO "learners" VALUES(6,'pupil','','{}','{"activity":{"name":"review","tasks":[{"task":"meet","item":"w_327b54d04f71","twice":false,"english":null},{"task":"meet","item":"w_e233a13a49e5","twice":false,"english":null},{"task":"card","item":"w_7e005ba311f8","kind":"meaning","first":true,"extra":false,"seen":false,"returns":0,"hints":0,"options":[]}],"right":0,"judged":0,"seconds":6.0,"topic":"","more_words":[],"is_first":false},"step":999929,"prompt":{"text":"Say it aloud once, then tap Got it.","role":"question","spans":[],"buttons":[["Got it","999929:next"],["I know this","999929:known"],["Bury","999929:bury"]],"long":false,"replaces":false},"asked_at":1803891618.0,"offered":[["Got it","999929:next"],["I know this","999929:known"],["Bury","999929:bury"]],"awaiting":"","last_button":["999928:next",1803891618.0],"forget_offered":0,"corrected":"","shown":{"cc0f63e9":1803891612.0,"cdae8421":1803891606.0,"12542269":1803891618.0},"subject":"茶","mood_at":0.0,"plan":[["Continue","/continue"]],"closings":["b04d1d","1d6ac4","169ea3"]}',5,'[]',1803891606.0,1803891618.0,NULL,0,0);
INSERT INTO "learners" VALUES(7,'teacher','','{}','{"step":191515,"asked_at":0.0,"offered":[["Who has done it","/assign #d44057f228eb"]],"awaiting":"","last_button":["",1803891606.0],"forget_offered":0,"corrected":"","shown":{},"subject":"","mood_at":0.0,"plan":[],"closings":["1d6ac4"]}',1,'[]',1803891606.0,1803891606.0,NULL,0,0);
INSERT INTO "learners" VALUES(8,'awaited','','{}','{"step":276688,"asked_at":0.0,"offered":[],"awaiting":"/card w_50537dab7650 meaning","last_button":["/card w_50537dab7650 meaning",1803891624.0],"forget_offered":0,"corrected":"","shown":{"6af5bf95":1803891612.0,"433b3960":1803891612.0},"subject":"苹果","mood_at":0.0,"plan":[],"closings":["a93a5d","cefc9a","1d6ac4"]}',4,'[]',1803891606.0,1803891624.0,NULL,0,0);
INSERT INTO "learners" VALUES(9,'away','','{}','{"step":801379,"asked_at":0.0,"offered":[["3 days","/break 3"],["7 days","/break 7"],["14 days","/break 14"]],"awaiting":"/break","last_button":["",1803891606.0],"forget_offered":0,"corrected":"","shown":{},"subject":"","mood_at":0.0,"plan":[],"closings":[]}',1,'[]',1803891606.0,1803891606.0,NULL,0,0);
INSERT INTO "learners" VALUES(10,'buttons','','{}','{"step":311486,"asked_at":0.0,"offered":[["朋友","/card w_677aad1a0ee4"],["学生","/card w_13a58ec2074e"],["老师","/card w_c9a31a3f670b"],["学校","/card w_dc6e2aafeb9e"],["书","/card w_1be968f12524"],["狗","/card w_cecd675a4c3c"],["猫","/card w_a810bf845a30"],["苹果","/card w_50537dab7650"],["Next","/wordlist 1 search-e3b0c44298fc"],["Due","/words due"],["Weak","/words weak"],["New","/words new"],["Known","/words known"],["Buried","/words buried"]],"awaiting":"","last_button":["",1803891612.0],"forget_offered":0,"corrected":"","shown":{},"subject":"","mood_at":0.0,"plan":[],"closings":["1e473d","478b0c"]}',2,'[]',1803891606.0,1803891612.0,NULL,0,0);
INSERT INTO "learners" VALUES(11,'pasted','','{}','{"step":373880,"asked_at":0.0,"offered":[["Read it","/texts text-2ec07bd4a05a"]],"awaiting":"","last_button":["",1803891606.0],"forget_offered":0,"corrected":"","shown":{"6598fce7":1803891606.0},"subject":"","mood_at":0.0,"plan":[],"closings":["1d6ac4"]}',1,'[]',1803891606.0,1803891606.0,NULL,0,0);
INSERT INTO "learners" VALUES(12,'review','','{}','{"activity":{"name":"review","tasks":[{"task":"card","item":"w_670d9743542c","kind":"meaning","first":false,"extra":false,"seen":false,"returns":0,"hints":0,"options":["hello","to see; to meet","sorry","it doesn''t matter; that''s OK"]},{"task":"card","item":"w_a0c7716669b5","kind":"pinyin","first":false,"extra":false,"seen":false,"returns":0,"hints":0,"options":[]},{"task":"meet","item":"w_51a75f4634df","twice":false,"english":null},{"task":"meet","item":"w_084b42f6e95e","twice":false,"english":null},{"task":"card","item":"w_b70bb4acc048","kind":"gap","first":false,"extra":false,"seen":false,"returns":0,"hints":0,"options":[]},{"task":"card","item":"w_b71852847d38","kind":"gap","first":false,"extra":false,"seen":false,"returns":0,"hints":0,"options":[]},{"task":"card","item":"w_c90a1cdb561d","kind":"meaning","first":false,"extra":false,"seen":false,"returns":0,"hints":0,"options":[]},{"task":"teach","text":"A + 是 (shì) + B\nPut 是 (shì) between two people or things to say that one is the other.\n\n我是学生。\nWǒ shì xuéshēng.\nI am a student.","skills":["g_2200cedc45b6"],"waits":false},{"task":"teach","text":"You''ll need:\n是 shì: to be; yes\n老师 lǎoshī: teacher","skills":["w_b5141d3d19e9","w_c9a31a3f670b"],"waits":false},{"task":"produce","mode":"drill","lead":"","cue":"In Mandarin: \"I am a teacher.\"","target":{"answer":"我是老师。","accept":["我是[[一](个|名|位)]老师"],"grammar":"shi-is","language":"zh"},"skill":"g_2200cedc45b6","hint":"Keep the English order; one linking word covers ''am'', ''is'' and ''are''.","closing":"","scenario":"","given":"","transfer":"substitute","modelled":true,"rung":0,"tried":[],"partner":"","suggestion":"","assisted":false,"held_back":[]}],"right":1,"judged":1,"seconds":6.0,"topic":"","more_words":[],"is_first":false},"step":236686,"prompt":{"text":"What does 你好 nǐhǎo mean?","role":"question","spans":[],"buttons":[["hello","236686:pick 0"],["to see; to meet","236686:pick 1"],["sorry","236686:pick 2"],["it doesn''t matter; that''s OK","236686:pick 3"],["Hint","236686:hint"],["Don''t know","236686:blank"],["Bury","236686:bury"]],"long":false,"replaces":false},"asked_at":1803891612.0,"offered":[["hello","236686:pick 0"],["to see; to meet","236686:pick 1"],["sorry","236686:pick 2"],["it doesn''t matter; that''s OK","236686:pick 3"],["Hint","236686:hint"],["Don''t know","236686:blank"],["Bury","236686:bury"]],"awaiting":"","last_button":["",1803891612.0],"forget_offered":0,"undo":{"attempt":"06b85339c9fcf31f6323","what":"谢谢","task":{"task":"card","item":"w_1bf7ac688560","kind":"word","first":false,"extra":false,"seen":false,"returns":0,"hints":0,"options":[]}},"corrected":"","shown":{},"subject":"谢谢","mood_at":0.0,"plan":[],"closings":[]}',2,'[]',1803891600.0,1803891612.0,NULL,0,0);
CREATE TABLE lesson_lines (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    ts REAL NOT NULL,
    phase TEXT NOT NULL,
    speaker TEXT NOT NULL,
    text TEXT NOT NULL
);
INSERT INTO "lesson_lines" VALUES(1,4,'06b853396cd0a28e6704',1803891606.0,'warm-up','tutor','Hi there! It''s time for some English. What went well for you yesterday?');
INSERT INTO "lesson_lines" VALUES(2,4,'06b853396cd0a28e6704',1803891612.0,'warm-up','learner','Yesterday I go to the park and I very like my cat');
INSERT INTO "lesson_lines" VALUES(3,4,'06b853396cd0a28e6704',1803891612.0,'warm-up','tutor','Just a small change: "I went", not "I go". What makes you say that about your cat?');
INSERT INTO "lesson_lines" VALUES(4,4,'06b853396cd0a28e6704',1803891618.0,'warm-up','learner','It was fun because we played football');
INSERT INTO "lesson_lines" VALUES(5,4,'06b853396cd0a28e6704',1803891618.0,'warm-up','tutor','How nice! Which day this week has been the nicest, and why?');
CREATE TABLE lessons (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    id TEXT NOT NULL,
    ts REAL NOT NULL,
    summary TEXT,
    PRIMARY KEY (learner, id)
);
INSERT INTO "lessons" VALUES(4,'06b853396cd0a28e6704',1803891606.0,NULL);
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
INSERT INTO "pages" VALUES(5,1,1,'天还没亮，老王就起来烧水做饭了。街上一个人也没有，只有路灯还亮着。');
CREATE TABLE skill_states (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    skill TEXT NOT NULL,
    state TEXT NOT NULL,
    ts REAL NOT NULL,
    PRIMARY KEY (learner, skill)
) WITHOUT ROWID;
INSERT INTO "skill_states" VALUES(1,'g_d6f7d5eb857c','partial',1803891612.0);
INSERT INTO "skill_states" VALUES(1,'w_b70bb4acc048','partial',1803891612.0);
INSERT INTO "skill_states" VALUES(1,'w_f2b91797ea3a','partial',1803891612.0);
INSERT INTO "skill_states" VALUES(3,'g_375d11f30e6e','seen',1803891606.0);
INSERT INTO "skill_states" VALUES(4,'e_en-past-tense','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(5,'w_261c23b55843','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(5,'w_279e8b357360','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(5,'w_2f9d9872e5f9','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(5,'w_64f62e9803ef','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(5,'w_7450674e54d8','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(5,'w_b445f0694872','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(5,'w_b8a694b2df6d','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(5,'w_ba8bd7c8c974','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(5,'w_d680f3d3343c','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(6,'w_327b54d04f71','seen',1803891618.0);
INSERT INTO "skill_states" VALUES(6,'w_7e005ba311f8','seen',1803891612.0);
INSERT INTO "skill_states" VALUES(12,'w_1bf7ac688560','partial',1803891612.0);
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
INSERT INTO "texts" VALUES(1,5,'5d9b2dfe55d437a103d1f6c1','zh','天还没亮，老王就起来烧水做饭了',1,1,1803891612.0,'{}','{"天": 1, "还": 2, "没有": 2, "亮": 2, "老王": 1, "就": 1, "起来": 1, "烧水": 1, "做饭": 1, "了": 1, "街": 1, "上": 1, "一": 1, "个": 1, "人": 1, "也": 1, "只有": 1, "路灯": 1, "着": 1}');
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
INSERT INTO "validations" VALUES(1,1,'g_d6f7d5eb857c','06b85339c253fb2c22db',NULL,1803891612.0,1,1,0,'recombine','','0e81c066');
INSERT INTO "validations" VALUES(2,1,'w_b70bb4acc048','06b85339c253fb2c22db',NULL,1803891612.0,1,1,0,'recombine','','0e81c066');
INSERT INTO "validations" VALUES(3,1,'w_f2b91797ea3a','06b85339c253fb2c22db',NULL,1803891612.0,1,1,0,'recombine','','0e81c066');
INSERT INTO "validations" VALUES(4,3,'g_375d11f30e6e','06b8533966d65612c5d1','06b8533966d65612c5d1.0',1803891606.0,0,1,0,'substitute','','79eaa5d1');
INSERT INTO "validations" VALUES(5,4,'e_en-past-tense','06b85339c3fff94cf001','06b85339c3fff94cf001.0',1803891612.0,0,1,0,'substitute','lesson:','67df7a4d');
INSERT INTO "validations" VALUES(6,12,'w_1bf7ac688560','06b85339c9fcf31f6323',NULL,1803891612.0,1,1,0,'substitute','','98c1eb4e');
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('learners',12);
INSERT INTO "sqlite_sequence" VALUES('events',223);
INSERT INTO "sqlite_sequence" VALUES('texts',1);
INSERT INTO "sqlite_sequence" VALUES('inbox',1);
INSERT INTO "sqlite_sequence" VALUES('outbox',1);
COMMIT;
PRAGMA application_id = 1500071017;
PRAGMA user_version = 7;
