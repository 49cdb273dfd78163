package io.warcflow.notebook.kernel;

import java.util.concurrent.CancellationException;

/** The thread that runs cells. Public, since their classes call it. */
public final class CellThread extends Thread {
    CellThread(Runnable work, ClassLoader classes) {
        super(work, "cell");
        setDaemon(true);
        setContextClassLoader(classes);
    }

    /** Every loop in a cell calls this, so that one which never waits can be interrupted too. */
    public static void stopIfInterrupted() {
        if (currentThread() instanceof CellThread thread && thread.isInterrupted()) {
            throw new CancellationException("Interrupted.");
        }
    }
}
