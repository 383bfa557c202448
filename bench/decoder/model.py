"""A small decoder with random weights, rotary positions and a KV cache."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

WIDTH, HEADS, LAYERS, VOCABULARY, POSITIONS = 192, 4, 4, 1024, 512
HEAD = WIDTH // HEADS
HIDDEN = 2 * WIDTH


def rotary_table() -> tuple[Tensor, Tensor]:
    angles = torch.outer(torch.arange(POSITIONS), 10000 ** -torch.linspace(0, 1, HEAD))
    return angles.cos(), angles.sin()


class Block(nn.Module):
    def __init__(self, batch: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.qkv, self.out = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.up, self.down = nn.Linear(WIDTH, HIDDEN), nn.Linear(HIDDEN, WIDTH)
        self.keys, self.values = torch.randn(2, batch, HEADS, POSITIONS, HEAD)
        self.cos, self.sin = rotary_table()

    def attend(self, x: Tensor, at: int) -> Tensor:
        q, k, v = self.qkv(x).view(len(x), 3, HEADS, 1, HEAD).unbind(1)
        cos, sin = self.cos, self.sin
        q, k = (t * cos[at] + t.roll(HEAD // 2, -1) * sin[at] for t in (q, k))
        self.keys[:, :, at : at + 1], self.values[:, :, at : at + 1] = k, v
        keys, values = self.keys[:, :, : at + 1], self.values[:, :, : at + 1]
        mixed = F.scaled_dot_product_attention(q, keys, values)
        return self.out(mixed.reshape(len(x), WIDTH))

    def forward(self, x: Tensor, at: int) -> Tensor:
        x = x + self.attend(self.norm(x), at)
        return x + self.down(F.silu(self.up(self.norm(x))))


class Decoder(nn.Module):
    def __init__(self, batch: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(VOCABULARY, WIDTH)
        self.blocks = nn.ModuleList(Block(batch) for _ in range(LAYERS))
        self.head = nn.Linear(WIDTH, VOCABULARY)

    def forward(self, tokens: Tensor, at: int) -> Tensor:
        x = self.embedding(tokens)
        for block in self.blocks:
            x = block(x, at)
        return self.head(x).argmax(-1)
