"""The real settings, with a channel layer that loses every broadcast."""

from channels.layers import InMemoryChannelLayer

from schoolgames.settings import *  # noqa: F403


class DeafLayer(InMemoryChannelLayer):
    async def group_send(self, group, message):
        pass


CHANNEL_LAYERS = {"default": {"BACKEND": f"{__name__}.DeafLayer"}}
