"""Fine-tuning, distillation, export and tuning. Only this package imports torch."""
