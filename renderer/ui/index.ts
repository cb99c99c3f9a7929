// The grid and the picker's search are left out: only lazy screens may load their libraries.
export { askText, confirm, showDialog } from './ask.tsx';
export { Button, IconButton } from './button.tsx';
export { Chart, compact, linearScale, niceTicks, type Scale, ValueAxis } from './chart.tsx';
export { Dialog } from './dialog.tsx';
export { EmptyState, Loading, Notice, ProgressBar, Spinner } from './feedback.tsx';
export { fileName, formatAgo, formatBytes, formatDay, formatDuration, formatMoment, formatTime } from './format.ts';
export { Checkbox, Field, Input, type Option, Select, Switch } from './inputs.tsx';
export { ContextMenu, Menu, type MenuEntry } from './menu.tsx';
export { Popover } from './popover.tsx';
export { matchesSearch, SearchInput } from './search.tsx';
export { Kbd } from './shortcut.tsx';
export { SIDE_NAMES, SIDE_ROLES } from './sides.ts';
export { Badge, type ShownStatus, STATUSES, StatusBadge, StatusIcon, type Tone } from './status.tsx';
export { Segmented, Tabs } from './tabs.tsx';
export { toast } from './toast.tsx';
export { Tooltip } from './tooltip.tsx';
