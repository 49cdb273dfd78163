package io.warcflow.examples.onnx;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.warcflow.files.PermanentException;
import io.warcflow.files.UsageException;
import io.warcflow.files.input.InputFile;
import io.warcflow.files.input.Inputs;
import io.warcflow.files.input.OpenFile;
import io.warcflow.files.input.Remote;
import io.warcflow.files.io.Window;
import io.warcflow.files.io.WindowStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;

/**
 * A model of one input, by its address and content. Workers read it from that address, as they do their inputs, and
 * refuse other content.
 */
public final class OnnxModel implements Serializable {
    private static final long serialVersionUID = 1;

    private final String address;
    private final Remote remote;
    private final String sha256;

    private OnnxModel(String address, Remote remote, String sha256) {
        this.address = address;
        this.remote = remote;
        this.sha256 = sha256;
    }

    /**
     * Reads the file to learn its digest.
     *
     * @throws UsageException if there is no such file, or it cannot be read
     */
    public static OnnxModel at(String location, Remote remote) throws IOException {
        String address = Inputs.absolute(location);
        try {
            return new OnnxModel(address, remote, sha256Of(read(address, remote)));
        } catch (FileNotFoundException e) {
            throw new UsageException("There is no model file '" + Inputs.redacted(location) + "'.", e);
        } catch (PermanentException e) {
            throw new UsageException(String.valueOf(e.getMessage()), e);
        }
    }

    public String sha256() {
        return sha256;
    }

    /** The model, ready to run. All who hold it open in this process share one copy. */
    public LoadedModel open() throws IOException {
        return LoadedModel.of(this);
    }

    byte[] content() throws IOException {
        byte[] content = read(address, remote);
        if (!sha256Of(content).equals(sha256)) {
            throw new PermanentException(this + " changed after the job began; put the earlier model back.");
        }
        return content;
    }

    private static byte[] read(String address, Remote remote) throws IOException {
        try (OpenFile file = OpenFile.open(InputFile.named(address), remote)) {
            return new WindowStream(new Window(0).over(file), 0).readAllBytes();
        } catch (WindowStream.StorageFailure e) {
            throw requireNonNull(e.getCause());
        }
    }

    private static String sha256Of(byte[] content) {
        return Hashing.sha256().hashBytes(content).toString();
    }

    /** The address, without its secrets. */
    @Override
    public String toString() {
        return Inputs.redacted(address);
    }
}
