"""Picks the requests of the next step."""


class Scheduler:
    def __init__(self, batch: int) -> None:
        self.batch = batch
        self.waiting = [{"id": n, "priority": n * 7919 % 1000} for n in range(5000)]

    def schedule(self) -> list[dict[str, int]]:
        return self.waiting[: self.batch]
