"""The Consolidation phase: income, errands and trade. Story play has them too, as downtime."""
