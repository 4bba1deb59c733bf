from engine.content.patterns import *
