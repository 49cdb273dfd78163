package io.warcflow.pages.content;

import io.warcflow.pages.html.Outline;
import io.warcflow.pages.html.Place;
import java.util.Arrays;

/**
 * Prices, and cards: siblings of one make with several blocks each, such as products, teasers or posts. Their parent is a
 * grid. A grid is the content of a listing and the furniture of an article, so the page's largest is described too.
 */
final class ListingFeatures {
    private static final int FEWEST_CARDS = 3;

    /** For each node, the card around it that has the most siblings, or 0. */
    private int[] card = {};

    // For each node as a grid: how many cards it has, and its latest child with several blocks.
    private int[] cards = {};
    private int[] latest = {};

    /** For each node, how many siblings of its make came before it; -1 if it has none beside it. */
    private int[] ordinal = {};

    /** The running sum of blocks with a price. */
    private int[] prices = {};

    void write(Outline outline, Extents extents, int[] signature, TextFeatures text, Columns columns) {
        if (card.length < outline.nodes) {
            card = new int[2 * outline.nodes];
            cards = new int[2 * outline.nodes];
            latest = new int[2 * outline.nodes];
            ordinal = new int[2 * outline.nodes];
        }
        if (prices.length <= outline.blocks) {
            prices = new int[2 * outline.blocks + 1];
        }
        findCards(outline, extents, signature);
        writePrices(outline, text, columns);
        writeCard(outline, extents, columns);
        writeGrid(outline, extents, text.headline, columns);
    }

    private void findCards(Outline outline, Extents extents, int[] signature) {
        cards[0] = 1;
        latest[0] = 0;
        for (int i = 1; i < extents.groupCount; i++) {
            int node = extents.groups[i];
            int parent = outline.parent[node];
            int before = latest[parent];
            cards[node] = 1;
            latest[node] = 0;
            ordinal[node] = -1;
            if (before > 0 && signature[before] == signature[node]) {
                ordinal[before] = Math.max(ordinal[before], 0);
                ordinal[node] = cards[parent]++;
            }
            latest[parent] = node;
        }
        for (int i = 1; i < extents.groupCount; i++) {
            int node = extents.groups[i];
            int parent = outline.parent[node];
            int outer = card[parent];
            int toBeat = outer == 0 ? FEWEST_CARDS : cards[outline.parent[outer]];
            card[node] = ordinal[node] >= 0 && cards[parent] >= toBeat ? node : outer;
        }
    }

    private void writePrices(Outline outline, TextFeatures text, Columns columns) {
        int blocks = outline.blocks;
        byte[] own = columns.next();
        for (int block = 0; block < blocks; block++) {
            own[block] = (byte) (text.hasPrice[block] ? 1 : 0);
            prices[block + 1] = prices[block] + own[block];
        }
        byte[] near = columns.next();
        byte[] sinceHeadline = columns.next();
        for (int block = 0; block < blocks; block++) {
            near[block] = (byte) (prices[Math.min(block + 5, blocks)] - prices[Math.max(block - 4, 0)]);
            sinceHeadline[block] = (byte) Scale.signedLog(prices[block] - prices[text.headline]);
        }
        fill(columns, blocks, Scale.log(prices[blocks]) & ~3);
        fill(columns, blocks, Math.min(prices[Math.min(text.headline + 8, blocks)] - prices[text.headline], 1));
    }

    private void writeCard(Outline outline, Extents extents, Columns columns) {
        byte[] size = columns.next();
        byte[] before = columns.next();
        byte[] after = columns.next();
        byte[] ofCard = columns.next();
        byte[] rank = columns.next();
        for (int block = 0; block < outline.blocks; block++) {
            int node = card[extents.group[block]];
            if (node == 0) {
                size[block] = before[block] = after[block] = ofCard[block] = rank[block] = 0;
            } else {
                size[block] = (byte) Scale.log(extents.blocks(node));
                before[block] = (byte) Scale.log(block + 1 - extents.first[node]);
                after[block] = (byte) Scale.log(extents.end[node] - block);
                ofCard[block] = (byte) Scale.share(outline.length(block), extents.sum(outline.start, node));
                rank[block] = (byte) Scale.log(ordinal[node] + 1);
            }
        }
    }

    private void writeGrid(Outline outline, Extents extents, int headline, Columns columns) {
        int blocks = outline.blocks;
        int largest = 0;
        int largestBytes = 0;
        int bytesInCards = 0;
        int proseInCards = 0;
        int lastGrid = -1;
        int last = 0;
        byte[] count = columns.next();
        byte[] ofText = columns.next();
        byte[] images = columns.next();
        byte[] priced = columns.next();
        byte[] linked = columns.next();
        byte[] fromHeadline = columns.next();
        for (int block = 0; block < blocks; block++) {
            int node = card[extents.group[block]];
            if (node == 0) {
                count[block] = ofText[block] = images[block] = priced[block] = linked[block] = fromHeadline[block] = 0;
                continue;
            }
            bytesInCards += outline.length(block);
            proseInCards += extents.prose[block + 1] - extents.prose[block];
            int grid = outline.parent[node];
            if (grid == lastGrid) {
                count[block] = count[last];
                ofText[block] = ofText[last];
                images[block] = images[last];
                priced[block] = priced[last];
                linked[block] = linked[last];
                fromHeadline[block] = fromHeadline[last];
                continue;
            }
            lastGrid = grid;
            last = block;
            int bytes = extents.sum(outline.start, grid);
            count[block] = (byte) Scale.log(cards[grid]);
            ofText[block] = (byte) Scale.share(bytes, outline.start[blocks]);
            images[block] = (byte) Scale.log(4f * extents.sum(extents.images, grid) / cards[grid]);
            priced[block] = (byte) Scale.share(extents.sum(prices, grid), 2f * cards[grid]);
            linked[block] = (byte) Scale.share(extents.sum(extents.linked, grid), bytes);
            fromHeadline[block] = (byte) Scale.signedLog(extents.prose[extents.first[grid]] - extents.prose[headline]);
            boolean isMenu = (outline.place[grid] & (Place.NAVIGATION | Place.FOOTER | Place.HEADER)) != 0;
            boolean hasLinks = extents.sum(extents.linked, grid) > 0;
            if (bytes > largestBytes && !isMenu && hasLinks && extents.end[grid] > headline) {
                largest = grid;
                largestBytes = bytes;
            }
        }
        byte[] side = columns.next();
        Arrays.fill(side, 0, blocks, (byte) (largest == 0 ? 0 : 2));
        if (largest > 0) {
            Arrays.fill(side, 0, extents.first[largest], (byte) 1);
            Arrays.fill(side, extents.first[largest], extents.end[largest], (byte) 3);
        }
        fill(columns, blocks, Scale.share(largestBytes, outline.start[blocks]) & ~7);
        fill(columns, blocks, Scale.log(cards[largest]) & ~3);
        fill(columns, blocks, Scale.log((extents.prose[blocks] - proseInCards) / 64f) & ~3);
        fill(columns, blocks, Scale.share(bytesInCards, outline.start[blocks]) & ~7);
    }

    /** A feature of the whole page. It is coarse, or the trees would know pages by it. */
    private static void fill(Columns columns, int blocks, int value) {
        Arrays.fill(columns.next(), 0, blocks, (byte) value);
    }
}
