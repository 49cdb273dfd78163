package io.warcflow.app.options;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an option as part of a job's identity: an output folder is not resumed with another value of it. The field's
 * initial value is its default and is not stored, so a folder stays valid when a later release adds an option.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface ChangesResult {}
