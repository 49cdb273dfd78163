package io.warcflow.examples.onnx;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import io.warcflow.files.PermanentException;
import io.warcflow.files.UsageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One user's hold on a model in this process. The first loads it, and the last to close releases its memory. */
public final class LoadedModel implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LoadedModel.class);
    private static final Set<OnnxJavaType> INPUT_TYPES =
            EnumSet.of(OnnxJavaType.FLOAT, OnnxJavaType.FLOAT16, OnnxJavaType.UINT8);
    private static final Set<OnnxJavaType> OUTPUT_TYPES = EnumSet.of(OnnxJavaType.FLOAT, OnnxJavaType.FLOAT16);

    /** By the model's digest. Its lock guards the holders too, and makes subtasks wait for the one that loads. */
    private static final Map<String, Shared> LOADED = new HashMap<>();

    private record Shared(
            OrtEnvironment runtime,
            OrtSession session,
            String inputName,
            TensorInfo input,
            String outputName,
            Set<LoadedModel> holders) {}

    private final OnnxModel model;
    private final Shared shared;

    private LoadedModel(OnnxModel model, Shared shared) {
        this.model = model;
        this.shared = shared;
    }

    static LoadedModel of(OnnxModel model) throws IOException {
        synchronized (LOADED) {
            Shared shared = LOADED.get(model.sha256());
            if (shared == null) {
                shared = load(model);
                LOADED.put(model.sha256(), shared);
                LOG.info("Loaded {}.", model);
            }
            LoadedModel hold = new LoadedModel(model, shared);
            shared.holders.add(hold);
            return hold;
        }
    }

    private static Shared load(OnnxModel model) throws IOException {
        // The runtime logs straight to standard error, and each of its errors arrives as an exception too.
        OrtEnvironment runtime =
                OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL, OrtEnvironment.DEFAULT_NAME);
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            runtime.setTelemetry(false);
            // Each subtask computes on its own thread, so the job's parallelism alone decides how many cores work.
            options.setIntraOpNumThreads(1);
            options.setInterOpNumThreads(1);
            OrtSession session = runtime.createSession(model.content(), options);
            try {
                return describe(model, runtime, session);
            } catch (OrtException | RuntimeException e) {
                session.close();
                throw e;
            }
        } catch (OrtException e) {
            throw new UsageException(model + " is no ONNX model that can be loaded: " + oneLine(e), e);
        }
    }

    private static Shared describe(OnnxModel model, OrtEnvironment runtime, OrtSession session) throws OrtException {
        if (session.getNumInputs() != 1) {
            throw new UsageException(model + " takes the inputs " + session.getInputNames() + "; it must take one.");
        }
        NodeInfo input = session.getInputInfo().values().iterator().next();
        NodeInfo output = session.getOutputInfo().values().iterator().next();
        if (!(input.getInfo() instanceof TensorInfo in && INPUT_TYPES.contains(in.type) && in.getShape().length > 0)) {
            throw new UsageException(model + " must take a batch of float32, float16 or uint8, not " + input.getInfo());
        }
        if (!(output.getInfo() instanceof TensorInfo out && OUTPUT_TYPES.contains(out.type))) {
            throw new UsageException(model + " must give float32 or float16, not " + output.getInfo());
        }
        return new Shared(runtime, session, input.getName(), in, output.getName(), new HashSet<>());
    }

    /** The input's dimensions, that of the batch first. One that the model leaves open is negative. */
    public long[] inputShape() {
        return shared.input.getShape();
    }

    public boolean takesBytes() {
        return inputType() == OnnxJavaType.UINT8;
    }

    /** Runs the model on one input of zeros, and returns the length of the output. */
    public int outputLength(long[] shape) throws PermanentException {
        Batch batch = new Batch(this, shape, 1);
        batch.add(new float[batch.rowLength()]);
        return batch.run().get(0).length;
    }

    OnnxJavaType inputType() {
        return shared.input.type;
    }

    /** The first output. Any number of threads may run the model at once. */
    FloatBuffer run(ByteBuffer values, long[] shape) throws PermanentException {
        try (OnnxTensor input = OnnxTensor.createTensor(shared.runtime, values, shape, inputType());
                OrtSession.Result result =
                        shared.session.run(Map.of(shared.inputName, input), Set.of(shared.outputName))) {
            OnnxTensor output = (OnnxTensor) result.get(0);
            long[] given = output.getInfo().getShape();
            if (shape[0] > 1 && (given.length == 0 || given[0] != shape[0])) {
                throw new PermanentException(model + " gives " + Arrays.toString(given) + " for a batch of " + shape[0]
                        + ", not a row for each input; use a batch size of 1.");
            }
            return output.getFloatBuffer();
        } catch (OrtException e) {
            throw new PermanentException(
                    model + " fails on an input of " + Arrays.toString(shape) + ": " + oneLine(e), e);
        }
    }

    private static String oneLine(OrtException e) {
        return String.valueOf(e.getMessage()).replaceAll("\\s+", " ").strip();
    }

    /** Identifies the copy in memory. */
    OrtSession session() {
        return shared.session;
    }

    static boolean isLoaded(OnnxModel model) {
        synchronized (LOADED) {
            return LOADED.containsKey(model.sha256());
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (LOADED) {
            if (shared.holders.remove(this) && shared.holders.isEmpty()) {
                LOADED.remove(model.sha256());
                try {
                    shared.session.close();
                } catch (OrtException e) {
                    throw new IOException("Could not release " + model + ".", e);
                }
            }
        }
    }
}
