package io.warcflow.pages;

import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Which elements a browser that runs no scripts and loads no style sheets leaves out. */
final class Visibility {
    private static final Pattern HIDING_STYLE = Pattern.compile(
            "(?<![\\w-])(?:display\\s*+:\\s*+none|visibility\\s*+:\\s*+hidden)", Pattern.CASE_INSENSITIVE);

    private Visibility() {}

    static boolean isHidden(Element element) {
        return switch (element.normalName()) {
            case "script", "style", "template", "title", "desc", "metadata", "annotation", "datalist", "rp" -> true;
            case "iframe", "noembed", "noframes" -> true;
            // Pages hide these only until they have loaded.
            case "html", "body" -> false;
            default -> isHiddenByAttribute(element);
        };
    }

    static boolean isHiddenByAttribute(Element element) {
        if (element.attributesSize() == 0) {
            return false;
        }
        String style = element.attr("style");
        return (element.hasAttr("hidden") && !element.attr("hidden").equalsIgnoreCase("until-found"))
                || (!style.isEmpty() && HIDING_STYLE.matcher(style).find());
    }
}
