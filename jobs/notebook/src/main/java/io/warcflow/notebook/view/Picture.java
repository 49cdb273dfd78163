package io.warcflow.notebook.view;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javax.imageio.ImageIO;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.HorizontalBarChart;
import org.knowm.xchart.style.AxesChartStyler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Draws a chart with XChart. */
final class Picture {
    static final int WIDTH = 760;

    /** Pixels for each of the page's, to be sharp on dense screens. */
    private static final int DENSITY = 2;

    /** The share by which the axis is longer than the bars need. */
    private static final double ROOM_FOR_A_NUMBER = 0.15;

    private static final Logger LOG = LoggerFactory.getLogger(Picture.class);

    private Picture() {}

    /** Empty if this machine has no font for the texts. */
    static Optional<byte[]> png(Chart.Kind kind, String labels, String values, List<Chart.Bar> bars) {
        // Otherwise Java would connect to whatever DISPLAY names, or show an icon in the Dock.
        System.getProperties().putIfAbsent("java.awt.headless", "true");
        List<String> names = distinct(bars.stream().map(Chart.Bar::label).toList());
        List<Double> numbers =
                bars.stream().map(bar -> bar.value().doubleValue()).toList();
        if (!canDraw(labels + values + String.join("", names))) {
            return Optional.empty();
        }
        int height = kind == Chart.Kind.BARS ? 70 + 24 * bars.size() : 420;
        BufferedImage image = new BufferedImage(WIDTH * DENSITY, height * DENSITY, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(DENSITY, DENSITY);
        if (kind == Chart.Kind.BARS) {
            HorizontalBarChart chart = new HorizontalBarChart(WIDTH, height);
            style(chart.getStyler()).setPlotGridHorizontalLinesVisible(false);
            // XChart spaces categories by the hint for X on either axis, and by default leaves most labels out.
            chart.getStyler()
                    .setXAxisTickMarkSpacingHint(16)
                    .setYAxisLabelAlignment(AxesChartStyler.TextAlignment.Right);
            // At that spacing the numbers of an axis would run into each other, so each bar shows its own.
            chart.getStyler().setLabelsVisible(true).setLabelsFont(font()).setLabelsPosition(1.01);
            chart.getStyler().setPlotGridVerticalLinesVisible(false).setXAxisTicksVisible(false);
            chart.getStyler().setXAxisTickLabelsFormattingFunction(Picture::tick);
            double right = Math.max(Collections.max(numbers), 0);
            double span = right - Math.min(Collections.min(numbers), 0);
            chart.getStyler().setXAxisMax(span == 0 ? 1 : right + span * ROOM_FOR_A_NUMBER);
            chart.setXAxisTitle(values);
            chart.setYAxisTitle(labels);
            chart.addSeries("bars", numbers, names);
            chart.paint(graphics, WIDTH, height);
        } else {
            CategoryChart chart = new CategoryChart(WIDTH, height);
            style(chart.getStyler()).setPlotGridVerticalLinesVisible(false);
            chart.getStyler().setAvailableSpaceFill(0.96).setXAxisTickMarkSpacingHint(1);
            chart.getStyler().setYAxisTickLabelsFormattingFunction(Picture::tick);
            if (String.join("  ", names).length() > 80) {
                chart.getStyler().setXAxisLabelRotation(90);
            }
            chart.setXAxisTitle(labels);
            chart.setYAxisTitle(values);
            chart.addSeries("bars", names, numbers);
            chart.paint(graphics, WIDTH, height);
        }
        graphics.dispose();
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", png);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Optional.of(png.toByteArray());
    }

    private static AxesChartStyler style(AxesChartStyler style) {
        style.setLegendVisible(false);
        style.setChartTitleVisible(false);
        style.setChartBackgroundColor(Color.WHITE);
        style.setPlotBorderVisible(false);
        style.setSeriesColors(new Color[] {new Color(0x3b75af)});
        style.setAxisTickLabelsFont(font());
        style.setAxisTitleFont(font().deriveFont(Font.BOLD));
        style.setLocale(Locale.ROOT);
        return style;
    }

    /** XChart merges equal labels but not their bars, which leaves labels beside the wrong ones. */
    static List<String> distinct(List<String> labels) {
        Set<String> names = new LinkedHashSet<>();
        for (String label : labels) {
            String name = label;
            for (int n = 2; !names.add(name); n++) {
                name = label + " (" + n + ")";
            }
        }
        return List.copyOf(names);
    }

    private static String tick(double value) {
        return Math.abs(value) >= 10_000 && Math.abs(value) < 1e15
                ? String.format(Locale.ROOT, "%,.0f", value)
                : Cells.text(value, Chart.LABEL_LENGTH);
    }

    private static Font font() {
        return new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    }

    private static boolean canDraw(String text) {
        try {
            return font().canDisplayUpTo(text) < 0;
        } catch (RuntimeException | LinkageError | InternalError e) {
            // Which of these Java throws depends on whether fonts, fontconfig or its own font library are missing.
            LOG.debug("Java cannot load fonts here", e);
            return false;
        }
    }
}
