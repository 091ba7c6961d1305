"""Learning a SentencePiece vocabulary."""

import io

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer


def learn_pieces(words: list[str], size: int, controls: int, spaced: bool = True) -> SentencePieceProcessor:
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(words),
        model_writer=model,
        model_type="bpe",
        vocab_size=max(size, len(set("".join(words))) + controls + 2),
        hard_vocab_limit=False,
        character_coverage=1.0,
        normalization_rule_name="identity",
        add_dummy_prefix=spaced,
        control_symbols=[f"<{i}>" for i in range(controls)],
        bos_id=-1,
        eos_id=-1,
        minloglevel=2,
    )
    return SentencePieceProcessor(model_proto=model.getvalue())
