"""Prints the decoder's time for each token. With PERF_PROFILE_DIR set, it writes a trace there instead."""

import json
import os
import time

import torch
from model import Decoder
from scheduler import Scheduler

BATCH, PROMPT = 4, 256


@torch.inference_mode()
def generate(model: Decoder, scheduler: Scheduler, steps: int) -> None:
    tokens = torch.arange(BATCH)
    for step in range(steps):
        scheduler.schedule()
        tokens = model(tokens, PROMPT + step % 32)


torch.set_num_threads(1)
torch.manual_seed(0)
model, scheduler = Decoder(BATCH), Scheduler(BATCH)
generate(model, scheduler, 8)

if folder := os.environ.get("PERF_PROFILE_DIR"):
    with torch.profiler.profile(with_stack=os.environ.get("STACKS") != "0") as profiler:
        generate(model, scheduler, 16)
    profiler.export_chrome_trace(f"{folder}/trace.json.gz")
else:
    steps = int(os.environ.get("STEPS", 200))
    start = time.perf_counter()
    generate(model, scheduler, steps)
    print(json.dumps({"tpot_ms": (time.perf_counter() - start) * 1000 / steps}))
