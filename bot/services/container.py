"""All of the services, over one store."""

from typing import Any, Self

from bot.host import Host
from bot.services.bestiary import Bestiary
from bot.services.campaigns import Campaigns
from bot.services.characters import Characters
from bot.services.checks import Checks
from bot.services.deadlines import Deadlines
from bot.services.fights import Fights
from bot.services.gateway import Gateway
from bot.services.homebrew import Homebrew
from bot.services.inventories import Inventories
from bot.services.panels import Panels
from bot.services.party import Party
from bot.services.privacy import Privacy
from bot.services.saved_fights import SavedFights
from bot.services.teaching import Teaching
from bot.store import export, upgrade
from bot.store.database import Database


class Services:
    def __init__(self, host: Host, database: Database) -> None:
        self.database = database
        self.gateway = gateway = Gateway(host, database)
        self.limits = gateway.limits
        self.bestiary = Bestiary(gateway)
        self.campaigns = Campaigns(gateway)
        self.characters = Characters(gateway)
        self.checks = Checks(gateway)
        self.deadlines = Deadlines(gateway)
        self.fights = Fights(gateway)
        self.homebrew = Homebrew(gateway)
        self.inventories = Inventories(gateway)
        self.panels = Panels(gateway)
        self.party = Party(gateway)
        self.privacy = Privacy(gateway)
        self.saved_fights = SavedFights(gateway)
        self.teaching = Teaching(gateway)

    @classmethod
    async def open(cls, host: Host) -> Self:
        """Creates the store or brings it up to date."""
        return cls(host, await upgrade.open_database(host.database_url, host.data_dir))

    async def export(self) -> dict[str, Any]:
        return await export.everything(self.database)

    async def close(self) -> None:
        await self.database.close()
