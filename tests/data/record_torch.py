"""Record 100-step paths of PyTorch's optimizers into torch_paths.json.

PyTorch is not a dependency. Run this in any environment that has it:

    python tests/data/record_torch.py
"""

import json
from pathlib import Path

import torch

STEPS = 100
START = [-3.0, 2.0]
LOSSES = {
    "tilted bowl": lambda x, y: 0.5 * x**2 + 2 * y**2 + x * y - x,
    "curved valley": lambda x, y: torch.log(torch.cosh(x - 1)) + (y - torch.sin(x)) ** 2,
}
TORCH_NAMES = {"GD": "SGD", "Momentum": "SGD", "AdaGrad": "Adagrad", "RMSProp": "RMSprop"}
# An empty set of settings records the defaults.
SETTINGS = {
    "GD": [{}, {"lr": 0.1, "weight_decay": 0.1}],
    "Momentum": [
        {"momentum": 0.9},
        {"lr": 0.05, "momentum": 0.8, "nesterov": True, "weight_decay": 0.1},
    ],
    "AdaGrad": [{}, {"lr": 0.5, "eps": 0.1, "weight_decay": 0.1}],
    "RMSProp": [{}, {"lr": 0.01, "alpha": 0.9, "eps": 0.1, "momentum": 0.5, "weight_decay": 0.1}],
    "Adam": [
        {},
        {"lr": 0.1, "betas": [0.8, 0.95], "eps": 0.01, "weight_decay": 0.1},
        {"lr": 0.1, "betas": [0.9, 0.9], "amsgrad": True},
    ],
    "AdamW": [{}, {"lr": 0.1, "betas": [0.9, 0.9], "weight_decay": 0.3, "amsgrad": True}],
}


def record(name, settings, loss, halve_every=None):
    w = torch.tensor(START, dtype=torch.float64, requires_grad=True)
    optimizer = getattr(torch.optim, TORCH_NAMES.get(name, name))([w], **settings)
    schedule = halve_every and torch.optim.lr_scheduler.StepLR(optimizer, halve_every, gamma=0.5)
    path = [w.tolist()]
    for _ in range(STEPS):
        optimizer.zero_grad()
        LOSSES[loss](*w).backward()
        optimizer.step()
        if schedule:
            schedule.step()
        path.append(w.tolist())
    return {
        "optimizer": name,
        "settings": settings,
        "loss": loss,
        "halve_every": halve_every,
        "path": path,
    }


def main():
    cases = []
    for name, choices in SETTINGS.items():
        cases += [record(name, settings, loss) for settings in choices for loss in LOSSES]
        cases.append(record(name, choices[-1], "tilted bowl", halve_every=30))
    lines = ",\n".join(map(json.dumps, cases))
    text = f'{{"torch": "{torch.__version__}", "cases": [\n{lines}\n]}}\n'
    Path(__file__).with_name("torch_paths.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
