"""A python-telegram-bot bot that makes a review turn's API calls and nothing else."""

import os

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.ext import Application, CallbackQueryHandler, MessageHandler

from bot.channels.telegram.channel import make_bot

KEYBOARD = InlineKeyboardMarkup([[InlineKeyboardButton("an option", callback_data=f"1:pick {n}")] for n in range(7)])


async def answer(update: Update, context) -> None:
    if update.callback_query:
        context.application.create_task(update.callback_query.answer())
    await context.bot.send_message(
        update.effective_chat.id, "✓ 茶 chá: tea\n\nWhat does 水 shuǐ mean?", reply_markup=KEYBOARD
    )
    if update.callback_query:
        context.application.create_task(update.callback_query.edit_message_reply_markup())


if __name__ == "__main__":
    # The same HTTP client as Yidian's, which is quicker under load than the default.
    bot = make_bot(os.environ["TELEGRAM_BOT_TOKEN"], os.environ["TELEGRAM_API_URL"], paced=False)
    application = Application.builder().bot(bot).concurrent_updates(True).build()
    application.add_handlers([CallbackQueryHandler(answer), MessageHandler(None, answer)])
    application.run_polling()
