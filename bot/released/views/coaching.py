from engine.coaching.assessed import *
