package io.warcflow.app.run;

import java.util.Arrays;

/** The contract's exit codes. */
public enum ExitCode {
    FINISHED(0),
    FAILED(1),
    WRONG_CALL(2),
    FINISHED_WITH_REJECTS(3);

    private final int number;

    ExitCode(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }

    public static ExitCode of(int number) {
        return Arrays.stream(values())
                .filter(code -> code.number == number)
                .findFirst()
                .orElse(FAILED);
    }
}
