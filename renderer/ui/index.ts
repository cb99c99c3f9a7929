// The grid and the picker's search are left out: only lazy screens may load their libraries.

export { Button, IconButton } from './controls/button.tsx';
export { Checkbox, Field, Input, type Option, Select, Switch } from './controls/inputs.tsx';
export { matchesSearch, SearchInput } from './controls/search.tsx';
export { Kbd } from './controls/shortcut.tsx';
export { Segmented, Tabs } from './controls/tabs.tsx';
export { Chart, compact, linearScale, niceTicks, type Scale, ValueAxis } from './data/chart.tsx';
export { EmptyState, Loading, Notice, ProgressBar, Spinner } from './data/feedback.tsx';
export {
  fileName,
  formatAgo,
  formatBytes,
  formatDay,
  formatDuration,
  formatMoment,
  formatTime,
} from './data/format.ts';
export { SIDE_NAMES, SIDE_ROLES } from './data/sides.ts';
export { Badge, type ShownStatus, STATUSES, StatusBadge, StatusIcon, type Tone } from './data/status.tsx';
export { askText, confirm, showDialog } from './overlays/ask.tsx';
export { Dialog } from './overlays/dialog.tsx';
export { ContextMenu, Menu, type MenuEntry } from './overlays/menu.tsx';
export { Popover } from './overlays/popover.tsx';
export { toast } from './overlays/toast.tsx';
export { Tooltip } from './overlays/tooltip.tsx';
