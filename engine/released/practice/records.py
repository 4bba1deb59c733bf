from engine.skills.evidence import *
