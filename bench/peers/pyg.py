"""LightGCN in PyTorch Geometric, and BPR as its form without layers. Trained and scored by the UPSI peer's loop."""

import torch
from common import Model, arguments, run
from torch_geometric.nn.conv.gcn_conv import gcn_norm
from torch_geometric.nn.models import LightGCN
from torch_geometric.utils import to_torch_csr_tensor


class Wrapped(Model):
    def __init__(self, split, args):
        super().__init__()
        self.users, self.l2 = split.users, args.l2
        nodes = split.users + split.items
        edges = torch.stack([torch.tensor(split.train.user.values), torch.tensor(split.train.item.values) + split.users])
        # Normalised once and compressed: the fastest form that its layers accept.
        self.graph = to_torch_csr_tensor(*gcn_norm(torch.cat([edges, edges.flip(0)], 1), None, nodes, add_self_loops=False), nodes)
        self.net = LightGCN(nodes, args.dim, args.layers, normalize=False)
        torch.nn.init.normal_(self.net.embedding.weight, std=0.1 if args.layers else 0.01)

    def vectors(self):
        return self.net.get_embedding(self.graph) if self.net.num_layers else self.net.embedding.weight

    def freeze(self):
        self.frozen = self.vectors()

    def forward(self, users, items, rows):
        ids = torch.cat([users[:, None], items + self.users], 1)
        used = torch.nn.functional.embedding(ids, self.vectors() if self.training else self.frozen)
        if self.training:
            own = self.net.embedding(ids) if self.net.num_layers else used
            self.size = (own[:, 0].square().sum() * items.shape[1] + own[:, 1:].square().sum()) / len(users)
        return (used[:, :1] * used[:, 1:]).sum(2)

    def penalty(self):
        return self.l2 * self.size


run(Wrapped, arguments(__doc__, task="ranking", dim=64, layers=0, batch=1024, lr=0.01, l2=0.005))
