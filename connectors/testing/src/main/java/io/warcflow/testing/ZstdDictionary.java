package io.warcflow.testing;

import com.github.luben.zstd.ZstdDictTrainer;

/** A trained dictionary, with the magic number and id that WARC-zstd asks for. A test's few records cannot train one. */
final class ZstdDictionary {
    private static final byte[] TRAINED = train();

    private ZstdDictionary() {}

    static byte[] bytes() {
        return TRAINED.clone();
    }

    private static byte[] train() {
        ZstdDictTrainer trainer = new ZstdDictTrainer(1 << 20, 4096);
        RandomRecords.generate(0, 200, 200).forEach(record -> trainer.addSample(record.bytes()));
        return trainer.trainSamples();
    }
}
