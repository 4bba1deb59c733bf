from bot.kernel.services import *
from bot.kernel.turn import *
