from engine.coaching.tones import *
