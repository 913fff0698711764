"""From mentions of liver lesions to each lesion once: templates, references, consolidation, characteristics."""
