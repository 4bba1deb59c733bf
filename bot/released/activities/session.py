from bot.kernel.session import *
