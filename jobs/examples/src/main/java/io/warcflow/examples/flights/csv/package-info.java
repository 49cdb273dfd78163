/** Flights from CSV files. */
@NullMarked
package io.warcflow.examples.flights.csv;

import org.jspecify.annotations.NullMarked;
